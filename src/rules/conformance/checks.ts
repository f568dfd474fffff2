import type { Card } from '../../card/card.js';
import { TRAITS } from '../../card/traits.js';
import type { ConformanceCheck, Probe } from '../../evidence.js';
import { mayPass } from '../../net/exchange.js';
import { jsonRpcCodeOf } from '../../protocol/errors.js';
import { errorIn, isBusy } from '../../protocol/reply.js';
import type { Call, ErrorName } from '../../protocol/types.js';
import { listOf } from '../../text/phrases.js';
import { about } from '../endpoint/calls.js';
import { describeCall } from '../endpoint/describe.js';
import { type Context, cardRule, type Rule, type RuleFinding, type RuleInfo } from '../rule.js';

interface ConformanceFault {
  /** Names it in the finding's key. */
  code: string;
  text: string;
  call: Call;
  /** An official SDK does the same, and no client fails on it. */
  isHarmless: boolean;
}

/** What a call was, which error it must get, and whether official SDKs also let it through. */
type MustRefuse = [ConformanceCheck, what: string, expected: ErrorName, sdksAccept?: boolean];

const STATUSES: Partial<Record<ErrorName, { 'HTTP+JSON': number; GRPC: number }>> = {
  'task-not-found': { 'HTTP+JSON': 404, GRPC: 5 },
  'invalid-params': { 'HTTP+JSON': 400, GRPC: 3 },
  'content-type': { 'HTTP+JSON': 400, GRPC: 3 },
  parse: { 'HTTP+JSON': 400, GRPC: 3 },
};

function expectedCode(name: ErrorName, { dialect: { binding } }: Probe): number | undefined {
  return binding === 'JSONRPC' ? jsonRpcCodeOf(name) : (STATUSES[name] ?? { 'HTTP+JSON': 400, GRPC: 9 })[binding];
}

/** A call that was turned away or got no answer shows nothing about conformance. */
export function isTelling(call: Call | undefined): call is Call {
  return (
    call !== undefined &&
    !mayPass(call.exchange) &&
    !isBusy(call) &&
    !['failed', 'denied', 'rate-limited', 'payment'].includes(call.outcome.kind)
  );
}

export function checkRefusals(probe: Probe, refusals: MustRefuse[]): (ConformanceFault | undefined)[] {
  return refusals.flatMap(([check, what, expected, sdksAccept = false]) => {
    const call = probe.conformance?.[check];
    if (!isTelling(call)) return [];
    const error = errorIn(call);
    const code = expectedCode(expected, probe);
    // 0.3 fixes the codes for JSON-RPC alone.
    const isFree =
      !TRAITS[probe.dialect.version].hasErrorModel &&
      probe.dialect.binding !== 'JSONRPC' &&
      expected !== 'task-not-found';
    if (error && (error.code === code || isFree)) return [undefined];
    const { outcome } = call;
    const isAccepted =
      outcome.kind === 'reply' ||
      outcome.kind === 'result' ||
      (outcome.kind === 'stream' && !error && outcome.trace.events > 0);
    return [
      {
        code: check,
        text: `${what} gets ${describeCall(call)}, not error ${code}`,
        call,
        isHarmless: !isAccepted || sdksAccept,
      },
    ];
  });
}

interface ConformanceRule<Id extends string> extends RuleInfo<Id> {
  fix: string;
  /** One entry for each call that it could judge: a fault, or undefined for a pass. */
  check: (probe: Probe, context: Context) => (ConformanceFault | undefined)[];
  /** Why it may have had nothing to judge, though the agent answered. */
  untested?: string;
  appliesTo?: (card: Card, context: Context) => boolean;
}

export function conformanceRule<const Id extends string>(rule: ConformanceRule<Id>): Rule<Id> {
  const { fix, check, untested, appliesTo, ...info } = rule;
  return cardRule({
    ...info,
    check(card, context) {
      const { level, probes } = context;
      if (level !== 'full' || appliesTo?.(card, context) === false) return undefined;
      const judged = probes
        .filter(({ conformance }) => conformance)
        .map((probe) => ({ probe, results: check(probe, context) }));
      if (judged.every(({ results }) => results.length === 0))
        return { notTested: (judged.length > 0 && untested) || 'the agent gave no reply that this applies to' };
      return judged.flatMap(({ probe, results }): RuleFinding[] => {
        const faults = results
          .filter((result) => result !== undefined)
          .filter(({ code }, index, all) => all.findIndex((other) => other.code === code) === index)
          .sort((a, b) => Number(a.isHarmless) - Number(b.isHarmless));
        const [worst] = faults;
        if (!worst) return [];
        const { binding, version } = probe.dialect;
        const message = `On ${binding} ${version}, ${listOf(
          faults.map(({ text }) => text),
          3,
        )}`;
        return [
          about(probe, {
            message,
            kind: [binding, version, ...faults.map(({ code }) => code).sort()].join(),
            fix,
            severity: worst.isHarmless ? 'info' : info.severity,
            exchange: worst.call.exchange,
            pointer: undefined,
          }),
        ];
      });
    },
  });
}

export function expectOf(
  code: string,
  call: Call | undefined,
  fault: (call: Call) => string | false | undefined,
  isHarmless = false,
): (ConformanceFault | undefined)[] {
  if (!isTelling(call)) return [];
  const text = fault(call);
  return [text ? { code, text, call, isHarmless } : undefined];
}

export const WRONG_CODE_IS_INFO = 'A refusal with the wrong code is info, since official SDKs get codes wrong too.';
