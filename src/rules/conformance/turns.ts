import { TRAITS } from '../../card/traits.js';
import type { Probe } from '../../evidence.js';
import { blameOf } from '../../protocol/errors.js';
import { errorIn, replyOf } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import { describeCall } from '../endpoint/describe.js';
import { conformanceRule, expectOf } from './checks.js';

const NO_QUESTION = 'no task waited for input; pass a --message that makes the agent ask';

function followUpFaults({ conformance = {} }: Probe) {
  const { question, 'follow-up': call } = conformance;
  const asked = question && replyOf(question);
  const error = call && errorIn(call);
  // Our words are no answer to its question, and it may say so.
  if (!asked || (error && error.name !== 'unsupported' && blameOf(error) === 'input' && !namesContext(call))) return [];
  const reply = call && replyOf(call);
  return [
    ...expectOf('follow-up', call, (answer) => {
      if (!reply) return `an answer to a task that waits for input gets ${describeCall(answer)}`;
      const isElsewhere = reply.taskId !== undefined && reply.taskId !== asked.taskId;
      return isElsewhere && 'an answer to a task that waits for input starts a new task, so the first never goes on';
    }),
    ...expectOf(
      'inferred-context',
      reply?.taskId === asked.taskId ? call : undefined,
      () =>
        reply?.contextId !== undefined &&
        reply.contextId !== asked.contextId &&
        'a task that is continued gets another contextId',
    ),
  ];
}

/** The refusal is about the ids, not about our words. */
function namesContext(call: Call | undefined): boolean {
  return /context.?id/i.test((call && errorIn(call)?.message) ?? '');
}

/** Tasks that wait for the caller. */
export const turnRules = [
  conformanceRule({
    id: 'conformance-waiting-task',
    severity: 'warning',
    spec: '3.4.3',
    summary: 'A task that waits cannot be fetched or continued',
    explanation:
      'A task that waits for input or a login can be fetched. A message with its id continues the same task in the same context, and in 1.0 needs no contextId. A task that wants a login and does not say which is info.',
    fix: 'Keep waiting tasks in a store that all replicas share, and go on with the task that message.taskId names (in Python, context.current_task) rather than make a new one.',
    untested: 'no task waited for input or a login; pass a --message that makes the agent ask',
    check(probe) {
      const { last } = probe.turn;
      const first = replyOf(last);
      return [
        ...expectOf(
          'get-waiting',
          probe.conformance?.['get-waiting'],
          // One that has gone on, say after a login by other means, is still there.
          (call) => !replyOf(call) && `getting a task that waits gives ${describeCall(call)}`,
        ),
        ...followUpFaults(probe),
        ...expectOf(
          'unexplained',
          first?.state === 'auth-required' ? last : undefined,
          () => !first?.statusText && 'the auth-required task has no status message to say what it needs',
          true,
        ),
      ];
    },
  }),
  conformanceRule({
    id: 'conformance-context-mismatch',
    severity: 'warning',
    spec: '3.4.3',
    summary: "A message with another context than its task's is accepted",
    explanation:
      'It would carry one conversation into another. We try it on a task of our own that waits for input. Before 1.0 this is info.',
    fix: "Refuse a message whose contextId differs from its task's, with an invalid-params error.",
    untested: NO_QUESTION,
    check: ({ conformance, dialect }) =>
      expectOf(
        'context-mismatch',
        conformance?.['context-mismatch'],
        (call) => replyOf(call) && "a message with a task's id and another contextId is accepted",
        !TRAITS[dialect.version].infersContext,
      ),
  }),
];
