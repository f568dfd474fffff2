import type { ConformanceCheck } from '../gather/conformance.js';
import type { Probe } from '../gather/evidence.js';
import { asList, asObject } from '../json/values.js';
import { jsonRpcCodeOf, reasonOf } from '../protocol/errors.js';
import { isAnswer, replyOf } from '../protocol/reply.js';
import type { AgentError, Call, ErrorName } from '../protocol/types.js';
import { listOf, quote } from '../text/phrases.js';
import { about, describeCall } from './endpoint/calls.js';
import { cardRule, type Hit, type Rule, type RuleInfo } from './rule.js';

interface Departure {
  text: string;
  call: Call;
  /** An official SDK does the same, and no client fails on it. */
  isHarmless: boolean;
}

/** What a call was, which error it must get, and whether official SDKs also let it through. */
type Refusal = [ConformanceCheck, what: string, expected: ErrorName, sdksAccept?: boolean];

const STATUSES: Partial<Record<ErrorName, { 'HTTP+JSON': number; GRPC: number }>> = {
  'task-not-found': { 'HTTP+JSON': 404, GRPC: 5 },
  'invalid-params': { 'HTTP+JSON': 400, GRPC: 3 },
  parse: { 'HTTP+JSON': 400, GRPC: 3 },
};

function expectedCode(name: ErrorName, { dialect: { binding } }: Probe): number | undefined {
  return binding === 'JSONRPC' ? jsonRpcCodeOf(name) : (STATUSES[name] ?? { 'HTTP+JSON': 400, GRPC: 9 })[binding];
}

function errorIn({ outcome }: Call): AgentError | undefined {
  if (outcome.kind === 'stream') return outcome.trace.error;
  return outcome.kind === 'error' ? outcome.error : undefined;
}

/** A call that was turned away or got no answer shows nothing about conformance. */
function isTelling(call: Call | undefined): call is Call {
  return call !== undefined && !['failed', 'denied', 'rate-limited', 'payment'].includes(call.outcome.kind);
}

function checkRefusals(probe: Probe, refusals: Refusal[]): (Departure | undefined)[] {
  return refusals.flatMap(([check, what, expected, sdksAccept = false]) => {
    const call = probe.conformance?.[check];
    if (!isTelling(call)) return [];
    const error = errorIn(call);
    const code = expectedCode(expected, probe);
    // 0.3 fixes the codes for JSON-RPC alone.
    const isFree =
      probe.dialect.version === '0.3' && probe.dialect.binding !== 'JSONRPC' && expected !== 'task-not-found';
    if (error && (error.code === code || isFree)) return [undefined];
    const { outcome } = call;
    const isAccepted =
      outcome.kind === 'reply' ||
      outcome.kind === 'result' ||
      (outcome.kind === 'stream' && !error && outcome.trace.events > 0);
    return [
      { text: `${what} gets ${describeCall(call)}, not error ${code}`, call, isHarmless: !isAccepted || sdksAccept },
    ];
  });
}

/** `check` gives one entry for each call that it could judge: a departure, or undefined for a pass. */
function conformanceRule(rule: RuleInfo & { fix: string; check: (probe: Probe) => (Departure | undefined)[] }): Rule {
  const { fix, check, ...info } = rule;
  return cardRule({
    ...info,
    check(_card, { level, probes }) {
      if (level !== 'full') return undefined;
      const judged = probes.filter(({ conformance }) => conformance).map((probe) => ({ probe, results: check(probe) }));
      if (judged.every(({ results }) => results.length === 0))
        return { notTested: 'the agent gave no reply that this applies to' };
      return judged.flatMap(({ probe, results }): Hit[] => {
        const departures = results
          .filter((result) => result !== undefined)
          .sort((a, b) => Number(a.isHarmless) - Number(b.isHarmless));
        const [worst] = departures;
        if (!worst) return [];
        const { binding, version } = probe.dialect;
        const message = `On ${binding} ${version}, ${listOf(
          departures.map(({ text }) => text),
          3,
        )}`;
        return [
          about(probe, {
            message,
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

function expectOf(
  call: Call | undefined,
  problem: (call: Call) => string | false | undefined,
  isHarmless = false,
): (Departure | undefined)[] {
  if (!isTelling(call)) return [];
  const text = problem(call);
  return [text ? { text, call, isHarmless } : undefined];
}

const WRONG_CODE_IS_INFO = 'A refusal with the wrong code is info, since official SDKs get codes wrong too.';

export const conformanceRules: Rule[] = [
  conformanceRule({
    id: 'conformance-bad-request',
    severity: 'warning',
    spec: '9.5',
    summary: 'A malformed request does not get its standard error',
    explanation: `Malformed JSON, an empty body, an unknown method and a send with no message each have an error code. ${WRONG_CODE_IS_INFO}`,
    fix: 'Validate each request before it reaches the agent, and answer with the standard code.',
    check: (probe) =>
      checkRefusals(probe, [
        ['malformed-json', 'malformed JSON', 'parse'],
        ['invalid-request', 'the body {}', 'invalid-request'],
        ['unknown-method', 'an unknown method', 'no-method'],
        [
          'empty-params',
          'a send with no message',
          'invalid-params',
          probe.dialect.version === '0.3' && probe.dialect.binding !== 'JSONRPC',
        ],
      ]),
  }),
  conformanceRule({
    id: 'conformance-error-shape',
    severity: 'info',
    spec: '11.6',
    summary: 'A 1.0 error lacks its ErrorInfo',
    explanation:
      'Several A2A errors share one HTTP or gRPC status, so clients tell them apart by the reason in a google.rpc.ErrorInfo detail.',
    fix: 'Add a google.rpc.ErrorInfo detail with the reason and the domain a2a-protocol.org.',
    check: ({ dialect, conformance }) =>
      dialect.version === '1.0'
        ? expectOf(conformance?.['get-unknown'], (call) => {
            const reason = reasonOf('task-not-found');
            return (
              errorIn(call)?.name === 'task-not-found' &&
              errorIn(call)?.reason !== reason &&
              `the error for an unknown task lacks the reason ${reason}`
            );
          })
        : [],
  }),
  conformanceRule({
    id: 'conformance-version',
    severity: 'info',
    spec: '3.6.2',
    summary: 'An unknown A2A-Version is not refused',
    explanation:
      'A future client would be misunderstood rather than told. Official SDKs ignore the header on some bindings too.',
    fix: 'Answer a version that the interface does not serve with VersionNotSupportedError.',
    check: (probe) => checkRefusals(probe, [['unknown-version', 'A2A-Version: 9.9', 'version', true]]),
  }),
  conformanceRule({
    id: 'conformance-unknown-task',
    severity: 'warning',
    spec: '3.4.2',
    summary: 'An unknown task id is not refused',
    explanation: `Only the server makes task ids, so getting, cancelling, subscribing or sending to an unknown one must fail. ${WRONG_CODE_IS_INFO}`,
    fix: 'Answer an unknown task id with TaskNotFoundError.',
    check: (probe) =>
      checkRefusals(probe, [
        ['get-unknown', 'getting an unknown task', 'task-not-found'],
        ['cancel-unknown', 'cancelling an unknown task', 'task-not-found'],
        ['subscribe-unknown', 'subscribing to an unknown task', 'task-not-found'],
        ['send-to-unknown', 'a message to an unknown task', 'task-not-found'],
      ]),
  }),
  conformanceRule({
    id: 'conformance-finished-task',
    severity: 'warning',
    spec: '3.1.5',
    summary: 'A finished task is forgotten or can be changed',
    explanation: `A task that has just finished can be fetched in the same state, and cannot be cancelled, continued or subscribed to. ${WRONG_CODE_IS_INFO}`,
    fix: 'Keep finished tasks for a while in a store that all replicas share, and refuse to change them.',
    check: (probe) => [
      ...expectOf(probe.conformance?.['get-finished'], (call) => {
        const [before, after] = [replyOf(probe.attempt.last), replyOf(call)];
        return (
          (after?.state !== before?.state || after?.taskId !== before?.taskId) &&
          `getting the ${before?.state} task gives ${describeCall(call)}`
        );
      }),
      ...checkRefusals(probe, [
        ['cancel-finished', 'cancelling a finished task', 'not-cancelable'],
        ['subscribe-finished', 'subscribing to a finished task', 'unsupported', true],
      ]),
      ...expectOf(
        probe.conformance?.['send-to-finished'],
        (call) => replyOf(call) && 'a message to a finished task is accepted',
      ),
    ],
  }),
  conformanceRule({
    id: 'conformance-history',
    severity: 'warning',
    spec: '3.2.4',
    summary: 'historyLength is not honoured',
    explanation: 'Callers use it to bound the size of a task. Before 1.0 this is info.',
    fix: 'Return at most historyLength of the most recent messages, and none for 0.',
    check: ({ conformance, dialect }) =>
      ([0, 1] as const).flatMap((most) =>
        expectOf(
          conformance?.[`history-${most}`],
          (call) =>
            (replyOf(call)?.historyLength ?? 0) > most &&
            `historyLength ${most} returns ${replyOf(call)?.historyLength} messages`,
          dialect.version === '0.3',
        ),
      ),
  }),
  conformanceRule({
    id: 'conformance-list',
    severity: 'warning',
    spec: '3.1.4',
    summary: 'ListTasks is missing or wrong',
    explanation:
      'We list the context of our own message. Tasks of other contexts in the result are a warning; a refusal, or a result without nextPageToken, is info.',
    fix: 'Filter by contextId and by caller, leave out artifacts unless asked, and always send nextPageToken.',
    check({ conformance, attempt, dialect }) {
      const call = conformance?.list;
      if (!isTelling(call)) return [];
      if (call.outcome.kind !== 'result')
        return [{ text: `listing tasks gets ${describeCall(call)}`, call, isHarmless: true }];
      const result = asObject(call.outcome.result);
      const tasks = asList(result.tasks).map(asObject);
      const contextId = replyOf(attempt.last)?.contextId;
      return [
        ...expectOf(
          call,
          () => tasks.some((task) => task.contextId !== contextId) && 'the list of one context has tasks of others',
        ),
        ...expectOf(
          call,
          () =>
            tasks.some((task) => asList(task.artifacts).length > 0) && 'the list has artifacts that were not asked for',
          true,
        ),
        ...expectOf(
          call,
          () => dialect.binding !== 'GRPC' && !('nextPageToken' in result) && 'the list has no nextPageToken',
          true,
        ),
      ];
    },
  }),
  conformanceRule({
    id: 'conformance-context',
    severity: 'warning',
    spec: '3.4.1',
    summary: 'A conversation cannot be continued',
    explanation:
      'A second message with the contextId of the first must stay in that context, and get a task id of its own.',
    fix: "Keep the caller's contextId, and make a new id for each new task.",
    check: ({ conformance, attempt }) =>
      expectOf(conformance?.['same-context'], (call) => {
        const [first, second] = [replyOf(attempt.last), replyOf(call)];
        if (!second) return `a second message in the same context gets ${describeCall(call)}`;
        if (second.contextId !== first?.contextId) return 'a second message in the same context gets another contextId';
        return second.type === 'task' && second.taskId === first?.taskId && 'a second message gets the same task id';
      }),
  }),
  conformanceRule({
    id: 'conformance-capability',
    severity: 'info',
    spec: '3.3.4',
    summary: 'An undeclared capability is not refused as such',
    explanation:
      'Streaming, push notifications and the extended card must be refused when the card does not declare them. If they work, the card undersells the agent.',
    fix: 'Declare what works, and refuse the rest with the standard error.',
    check: (probe) =>
      checkRefusals(probe, [
        ['undeclared-stream', 'an undeclared stream', 'unsupported', true],
        ['undeclared-push', 'an undeclared push call', 'push-unsupported', true],
        ['undeclared-extended-card', 'an undeclared extended card', 'unsupported', true],
      ]),
  }),
  conformanceRule({
    id: 'conformance-reply',
    severity: 'info',
    spec: '5.6.1',
    summary: "The reply's role or timestamp is off",
    explanation: "An agent's message has the agent role, and in 1.0 timestamps are in UTC, ending in Z.",
    fix: 'Answer with the agent role, and write timestamps in UTC with Z.',
    check: ({ attempt: { last }, dialect }) =>
      expectOf(last, () => {
        const { role, timestamp } = replyOf(last) ?? {};
        if (role === 'user') return 'the answer has the user role';
        return (
          dialect.version === '1.0' &&
          timestamp?.endsWith('Z') === false &&
          `the timestamp ${quote(timestamp, 40)} does not end in Z`
        );
      }),
  }),
  cardRule({
    id: 'conformance-bindings',
    severity: 'warning',
    spec: '5.1',
    summary: 'The interfaces do not behave alike',
    explanation:
      'Every interface must offer the same agent behind the same auth. Wording may differ; whether the same message is answered may not.',
    check(_card, { level, probes }) {
      if (level !== 'full' || probes.length < 2) return undefined;
      const treatments = probes.flatMap((probe) => {
        const { last } = probe.attempt;
        const reply = replyOf(last);
        const treatment =
          last.outcome.kind === 'denied'
            ? 'wants a login'
            : reply && (isAnswer(reply) ? 'answers' : reply.state === 'failed' && 'fails the task');
        return treatment ? [{ treatment, name: `${probe.dialect.binding} ${probe.dialect.version}` }] : [];
      });
      if (new Set(treatments.map(({ treatment }) => treatment)).size < 2) return [];
      return [
        {
          message: `For the same message, ${listOf(treatments.map(({ name, treatment }) => `${name} ${treatment}`))}`,
          fix: 'Put one request handler and the same auth behind every interface.',
        },
      ];
    },
  }),
];
