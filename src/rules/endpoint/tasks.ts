import { TRAITS } from '../../card/traits.js';
import { failureReason } from '../../causes/reply.js';
import { isCrash } from '../../protocol/error-words.js';
import { errorOf, hasFailed, hasSpoken, isRunning, replyOf } from '../../protocol/reply.js';
import { duration, listOf, quote, sentences } from '../../text/phrases.js';
import type { RuleFinding } from '../rule.js';
import { type Case, callRule, method } from './calls.js';
import { knownCrashFix } from './crash-fixes.js';
import { describeCall } from './describe.js';

const CHECK_INPUT = "Check that the agent takes this input, and look at the agent's log.";
const USUAL_CAUSE = 'The usual cause is a wrong or missing model key.';
const SHARE_TASKS = 'Keep tasks in a store that all replicas share (in Python, DatabaseTaskStore)';

/** The reason of a task that ended badly, which may be empty. */
function reasonOf(subject: Case): string {
  const reply = replyOf(subject);
  return reply ? failureReason(reply, subject.probe.stream) : '';
}

function failedTask(subject: Case): RuleFinding {
  const reason = reasonOf(subject);
  const ending = replyOf(subject)?.state === 'canceled' ? 'is canceled by the agent' : 'fails';
  if (reason === '') {
    return {
      message: `The task ${ending} with no reason`,
      fix: `Look at the agent's log, and put a short reason in status.message. ${USUAL_CAUSE}`,
    };
  }
  return {
    message: `The task ${ending}: ${quote(reason, 200)}`,
    fix:
      knownCrashFix(reason) ??
      (isCrash(reason)
        ? `The protocol works, but the agent's own code fails: look at its log. ${USUAL_CAUSE}`
        : CHECK_INPUT),
  };
}

/** What becomes of our message. */
export const taskRules = [
  callRule({
    id: 'probe-refused',
    severity: 'warning',
    needsMessage: true,
    summary: 'The agent cannot use our greeting',
    explanation:
      'A live A2A server refuses the default input, or fails the task with a reason of its own, as a narrow agent does. That is no fault, but it proves nothing: send input that the agent understands.',
    words: {
      'greeting-refused'(subject) {
        const { card, probe, outcome } = subject;
        const example = card.skills.find((skill) => skill.example)?.example;
        const reason = reasonOf(subject);
        const what =
          outcome.kind === 'reply'
            ? `cannot use our greeting${reason && `: ${quote(reason, 200)}`}`
            : `refuses our message: ${describeCall(subject)}`;
        return {
          message: `The agent ${what}`,
          detail: sentences(
            probe.turn.sent === 'data-greeting' &&
              'Its card takes no text, so the greeting went as data of our own making.',
            'It has not shown that it can answer.',
          ),
          fix:
            errorOf(outcome)?.name === 'extension-required'
              ? `It needs ${listOf(card.requiredExtensions.slice(0, 3).map((uri) => quote(uri)))}. Pass what that asks for with --header, --message or --data.`
              : sentences(
                  'Scan again with input that it understands, in --message or --data.',
                  example && `The card suggests ${quote(example, 100)}.`,
                ),
        };
      },
    },
  }),
  callRule({
    id: 'task-failed',
    severity: 'error',
    isOutage: true,
    needsMessage: true,
    summary: 'The agent fails the task',
    explanation:
      'The protocol works and the agent does not: the task fails with no reason, with a crash or a backend fault as its reason, or on input that you chose. Where its status gives no reason of use, we quote one from its history or its stream.',
    words: {
      'task-failed': failedTask,
      'input-refused': (subject) => ({
        message: `The agent refuses your input: ${describeCall(subject)}`,
        fix: CHECK_INPUT,
      }),
    },
    // A fault of form decides the cause, and would hide that the agent fails as well.
    check(subject) {
      if (subject.cause !== 'reply-invalid' || !hasFailed(replyOf(subject)?.state)) return undefined;
      const reason = reasonOf(subject);
      return (reason === '' || isCrash(reason)) && failedTask(subject);
    },
  }),
  callRule({
    id: 'task-unfinished',
    severity: 'warning',
    needsMessage: true,
    summary: 'The task is still running at the deadline',
    explanation:
      'We poll until the deadline and then cancel the task. The agent may be slow, or its executor may have ended without a final state.',
    words: {
      'task-unfinished': (subject) => ({
        message: `The task is still ${replyOf(subject)?.state} after ${duration(subject.probe.turn.ms)}`,
        detail: 'We asked the agent to cancel it.',
        fix: 'If the agent needs longer, raise --timeout. Otherwise make every path of its executor end in a final state.',
      }),
    },
  }),
  callRule({
    id: 'task-lost',
    severity: 'error',
    isOutage: true,
    spec: '3.1.3',
    summary: 'The agent cannot find a task that it has just issued',
    explanation:
      'The caller can never get the result. The usual cause is an in-memory task store with several replicas. When only some lookups fail, the verdict stands.',
    appliesTo: ({ probe }) => isRunning(replyOf(probe.turn.first)?.state),
    words: {
      'task-lost': (subject) => ({
        message: `The agent issues an unfinished task, and looking it up gives ${describeCall(subject)}`,
        detail: 'A caller that polls for the result gets an error.',
        fix: `${errorOf(subject.outcome)?.name === 'task-not-found' ? SHARE_TASKS : `Implement ${method(subject, 'getTask')}`}, or finish the task before you answer.`,
      }),
    },
    check: ({ probe }) =>
      probe.turn.lost === 'sometimes' && {
        message: 'The agent knows the task that it issued only on some lookups',
        detail: 'A caller that polls for the result gets an error.',
        fix: `${SHARE_TASKS}, or finish the task before you answer.`,
      },
  }),
  callRule({
    id: 'send-returns-early',
    severity: 'warning',
    needsMessage: true,
    spec: '3.2.2',
    summary: 'A blocking send returns before the task is done',
    explanation:
      'Stock clients do not poll, so their callers get a task with no answer in it. 1.0 requires the wait; before 1.0 this is info.',
    check({ probe: { turn, dialect } }) {
      const state = replyOf(turn.first)?.state;
      const last = replyOf(turn.last);
      const { waitsByDefault } = TRAITS[dialect.version];
      return (
        isRunning(state) &&
        last &&
        hasSpoken(last) && {
          message: `The send returns a ${state} task, and the answer comes only by polling`,
          fix: `Wait for a final or interrupted state, unless the caller ${waitsByDefault ? 'sets returnImmediately' : 'leaves out "blocking": true'}.`,
          severity: waitsByDefault ? 'warning' : 'info',
          exchange: turn.first.exchange,
        }
      );
    },
  }),
];
