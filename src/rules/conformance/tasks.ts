import { TRAITS } from '../../card/traits.js';
import { hasSpoken, replyOf } from '../../protocol/reply.js';
import { listOf, quote } from '../../text/phrases.js';
import { describeCall } from '../endpoint/describe.js';
import { cardRule } from '../rule.js';
import { checkRefusals, conformanceRule, expectOf, WRONG_CODE_IS_INFO } from './checks.js';

/** What any agent must do with the task and the context of our message. */
export const lifecycleRules = [
  conformanceRule({
    id: 'conformance-finished-task',
    severity: 'warning',
    spec: '3.1.5',
    summary: 'A finished task is forgotten or can be changed',
    explanation: `A task that has just finished can be fetched in the same state, and cannot be cancelled, continued or subscribed to. ${WRONG_CODE_IS_INFO}`,
    fix: 'Keep finished tasks for a while in a store that all replicas share, and refuse to change them.',
    check: (probe) => [
      ...expectOf('get-finished', probe.conformance?.['get-finished'], (call) => {
        const [before, after] = [replyOf(probe.turn.last), replyOf(call)];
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
        'send-to-finished',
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
          `history-${most}`,
          conformance?.[`history-${most}`],
          (call) =>
            (replyOf(call)?.historyLength ?? 0) > most &&
            `historyLength ${most} returns ${replyOf(call)?.historyLength} messages`,
          !TRAITS[dialect.version].limitsHistory,
        ),
      ),
  }),
  conformanceRule({
    id: 'conformance-context',
    severity: 'warning',
    spec: '3.4.1',
    summary: 'A conversation cannot be continued',
    explanation:
      'A second message with the contextId of the first must stay in that context, and get a task id of its own. A contextId that the caller makes up is kept or refused, never replaced; before 1.0 replacing it is info.',
    fix: "Keep the caller's contextId, return one that you make, and make a new id for each new task.",
    check: ({ conformance, turn, dialect }) => [
      ...expectOf(
        'withheld',
        conformance?.['get-finished'],
        (call) =>
          replyOf(call)?.contextId &&
          !replyOf(turn.last)?.contextId &&
          'the reply lacks the contextId that its task has',
      ),
      ...expectOf('same-context', conformance?.['same-context'], (call) => {
        const [first, second] = [replyOf(turn.last), replyOf(call)];
        if (!second) return `a second message in the same context gets ${describeCall(call)}`;
        if (second.contextId !== first?.contextId) return 'a second message in the same context gets another contextId';
        return second.type === 'task' && second.taskId === first?.taskId && 'a second message gets the same task id';
      }),
      ...expectOf(
        'own-context',
        conformance?.['own-context'],
        (call) => {
          const { contextId } = replyOf(call) ?? {};
          return (
            contextId &&
            contextId !== conformance?.['own-context']?.sentContextId &&
            "a caller's own contextId is replaced"
          );
        },
        !TRAITS[dialect.version].infersContext,
      ),
    ],
  }),
  conformanceRule({
    id: 'conformance-reply',
    severity: 'info',
    spec: '5.6.1',
    summary: "The reply's role or timestamp is off",
    explanation: "An agent's message has the agent role, and in 1.0 timestamps are in UTC, ending in Z.",
    fix: 'Answer with the agent role, and write timestamps in UTC with Z.',
    check: ({ turn: { last }, dialect }) =>
      expectOf('reply', last, () => {
        const { role, timestamp } = replyOf(last) ?? {};
        if (role === 'user') return 'the answer has the user role';
        return (
          TRAITS[dialect.version].hasUtcTimestamps &&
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
        const { last } = probe.turn;
        const reply = replyOf(last);
        const treatment =
          last.outcome.kind === 'denied'
            ? 'wants a login'
            : reply && (hasSpoken(reply) ? 'answers' : reply.state === 'failed' && 'fails the task');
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
