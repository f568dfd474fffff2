import type { CheckedCard } from '../../card/validate.js';
import type { InterfaceCause } from '../../causes/cause.js';
import { judgedStream } from '../../causes/stream.js';
import type { Probe } from '../../evidence.js';
import { type Exchange } from '../../net/exchange.js';
import type { Obstacle } from '../../predictions/obstacle.js';
import { methodOf } from '../../protocol/dialects.js';
import type { Call, Operation } from '../../protocol/types.js';
import { remembered } from '../../remembered.js';
import { type Context, cardRule, type Rule, type RuleFinding, type RuleInfo } from '../rule.js';

/** What a rule about one interface looks at: the call that decides, and its surroundings. */
export interface Case extends Call {
  probe: Probe;
  cause: InterfaceCause | undefined;
  card: CheckedCard;
  context: Context;
}

/** How a rule puts each of its causes into words. */
type Words = Partial<Record<InterfaceCause, (subject: Case) => RuleFinding>>;

interface CallRule<Id extends string> extends RuleInfo<Id> {
  words?: Words;
  /** For faults that are not the cause of a verdict. */
  check?: (subject: Case) => RuleFinding | RuleFinding[] | false | undefined;
  /** False for a probe that never asked this question. */
  appliesTo?: (subject: Case) => unknown;
  /** It judges what the agent says, so it needs a real message. */
  needsMessage?: boolean;
}

export const casesOf = remembered((context: Context): Case[] => {
  const { card, probes, causes } = context;
  return card
    ? probes.map((probe) => ({ ...probe.turn.last, probe, cause: causes.calls[probe.interface.id], card, context }))
    : [];
});

/** The findings for the interfaces that have one of these causes. Whoever's call fails there, fails for it. */
export function wording(context: Context, words: Words): RuleFinding[] {
  return casesOf(context).flatMap((subject) => {
    const { cause, probe } = subject;
    const finding = cause && words[cause]?.(subject);
    const isOwn = (obstacle: Obstacle) =>
      obstacle.code === 'call-fails' && !(obstacle.isInStream && judgedStream(probe, context));
    return finding
      ? [about(probe, { cause, stops: isOwn, ...finding, kind: [cause, finding.kind ?? []].flat().join(':') })]
      : [];
  });
}

/** A rule about each interface that was called. It passes only where the agent was reached. */
export function callRule<const Id extends string>({
  words = {},
  check,
  appliesTo,
  needsMessage,
  ...info
}: CallRule<Id>): Rule<Id> {
  const causes = Object.keys(words) as InterfaceCause[];
  return cardRule({
    causes,
    ...info,
    check(_card, context) {
      const { level, probes } = context;
      const cases = appliesTo ? casesOf(context).filter(appliesTo) : casesOf(context);
      const findings = causes.length > 0 ? wording(context, words) : [];
      const lacksMessage = needsMessage && level === 'ping';
      for (const subject of cases) {
        const isWorded = subject.cause && subject.cause in words;
        const found = !isWorded && !lacksMessage && check?.(subject);
        if (found) for (const finding of [found].flat()) findings.push(about(subject.probe, finding));
      }
      if (findings.length > 0) return findings;
      if (appliesTo && cases.length === 0) return undefined;
      if (probes.length === 0)
        return { notTested: level === 'none' ? 'the agent was not called' : 'no interface could be called' };
      if (lacksMessage) return { notTested: 'no message was sent' };
      return cases.some(({ probe }) => wasReached(probe, context))
        ? []
        : { notTested: 'the call did not get that far' };
    },
  });
}

export function about({ interface: entry, turn }: Probe, finding: RuleFinding): RuleFinding {
  return {
    interface: entry.id,
    subjects: [entry.url ?? ''],
    pointer: entry.pointers.url,
    exchange: turn.last.exchange,
    ...finding,
  };
}

/** The agent's own server answered in its declared dialect. */
export function wasReached({ turn, interface: entry }: Probe, { causes }: Context): boolean {
  return turn.first.outcome.kind === 'reply' || causes.calls[entry.id] === 'pinged';
}

export function method({ probe }: Pick<Case, 'probe'>, operation: Operation['name']): string {
  return methodOf(probe.dialect, operation);
}

/** What an agent said to a signed-in caller may be private. */
export function mayShowAnswer(exchange: Exchange, { policy }: Context): boolean {
  return exchange.credentials !== 'sent' || policy.verbose;
}
