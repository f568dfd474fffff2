import { paymentChallenge } from '../../protocol/payment.js';
import { errorOf, isAnswer, isRunning, replyOf } from '../../protocol/reply.js';
import { duration, listOf, quote, sentences } from '../../text/phrases.js';
import { type Rule } from '../rule.js';
import { type Case, callRule, describeCall, isOwnInput, sendError } from './calls.js';
import { blameOf, isCrash, isObjection, knownCrashFix } from './crashes.js';

/** How the server refused what we sent, if it did. */
function refusal(subject: Case): string | undefined {
  const error = sendError(subject);
  return (error ? blameOf(error) === 'input' : subject.probe.diagnosis?.cause === 'input')
    ? describeCall(subject)
    : undefined;
}

const lacksExtension = (subject: Case) => sendError(subject)?.name === 'extension-required';

/** The reason of a task that ended badly, which may be empty. */
function failureReason(subject: Case): string | undefined {
  const reply = replyOf(subject);
  if ((reply?.state !== 'failed' && reply?.state !== 'canceled') || paymentChallenge(subject)) return undefined;
  // Other text is often only progress, such as "Working on it".
  return (reply.statusText || (isCrash(reply.text) || isObjection(reply.text) ? reply.text : '')).trim();
}

/** What becomes of our message. */
export const taskRules: Rule[] = [
  callRule({
    id: 'probe-refused',
    severity: 'warning',
    verdict: 'unverified',
    cap: 'B',
    needsMessage: true,
    summary: 'The agent cannot use our greeting',
    explanation:
      'A live A2A server refuses the default input, or fails the task with a reason of its own, as a narrow agent does. That is no fault, but it proves nothing: send input that the agent understands.',
    check(subject) {
      const isOwn = isOwnInput(subject.evidence) && !lacksExtension(subject);
      const refused = refusal(subject);
      const reason = failureReason(subject);
      if (isOwn || (!refused && (!reason || isCrash(reason)))) return undefined;
      const example = subject.card.skills.find((skill) => skill.example)?.example;
      return {
        message: `The agent ${refused ? `refuses our message: ${refused}` : `cannot use our greeting: ${quote(reason ?? '', 200)}`}`,
        detail: 'It is alive and speaks A2A, but has not shown that it can answer.',
        fix: lacksExtension(subject)
          ? `It needs ${listOf(subject.card.requiredExtensions.slice(0, 3).map((uri) => quote(uri)))}. Pass what that asks for with --header, --message or --data.`
          : sentences(
              'Scan again with input that it understands, in --message or --data.',
              example && `The card suggests ${quote(example, 100)}.`,
            ),
      };
    },
  }),
  callRule({
    id: 'task-failed',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    needsMessage: true,
    summary: 'The agent fails the task',
    explanation:
      "The protocol works and the agent does not: the task fails with no reason, with a crash or a backend fault as its reason, or on input that you chose. Only the task's state counts, never the words of an answer.",
    check(subject) {
      const isOwn = isOwnInput(subject.evidence);
      const refused = refusal(subject);
      const checkInput = "Check that the agent takes this input, and look at the agent's log.";
      if (refused && isOwn && !lacksExtension(subject)) {
        return { message: `The agent refuses your input: ${refused}`, fix: checkInput };
      }
      const reason = failureReason(subject);
      if (reason === undefined || (reason !== '' && !isOwn && !isCrash(reason))) return undefined;
      const ending = replyOf(subject)?.state === 'canceled' ? 'is canceled by the agent' : 'fails';
      if (reason === '') {
        return {
          message: `The task ${ending} with no reason`,
          fix: "Look at the agent's log, and put a short reason in status.message.",
        };
      }
      return {
        message: `The task ${ending}: ${quote(reason, 200)}`,
        fix:
          knownCrashFix(reason) ??
          (isCrash(reason) ? "The protocol works, but the agent's own code fails: look at its log." : checkInput),
      };
    },
  }),
  callRule({
    id: 'task-unfinished',
    severity: 'warning',
    verdict: 'unverified',
    cap: 'B',
    needsMessage: true,
    summary: 'The task is still running at the deadline',
    explanation:
      'We poll until the deadline and then cancel the task. The agent may be slow, or its executor may have ended without a final state.',
    check(subject) {
      const state = replyOf(subject)?.state;
      return (
        isRunning(state) && {
          message: `The task is still ${state} after ${duration(subject.probe.attempt.ms)}`,
          detail: 'We asked the agent to cancel it.',
          fix: 'If the agent needs longer, raise --timeout. Otherwise make every path of its executor end in a final state.',
        }
      );
    },
  }),
  callRule({
    id: 'task-lost',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    spec: '3.1.3',
    summary: 'The agent cannot find a task that it has just issued',
    explanation:
      'The caller can never get the result. The usual cause is an in-memory task store with several replicas. When only some lookups fail, the verdict stands.',
    supersedes: [
      'endpoint-not-found',
      'endpoint-not-a2a',
      'endpoint-is-html',
      'endpoint-redirect',
      'endpoint-wrong-version',
    ],
    appliesTo: ({ probe }) => isRunning(replyOf(probe.attempt.first)?.state),
    check(subject) {
      const { lost } = subject.probe.attempt;
      return (
        lost && {
          message:
            lost === 'always'
              ? `The agent issues an unfinished task, and looking it up gives ${describeCall(subject)}`
              : 'The agent knows the task that it issued only on some lookups',
          detail: 'A caller that polls for the result gets an error.',
          fix: `${lost === 'sometimes' || errorOf(subject.outcome)?.name === 'task-not-found' ? 'Keep tasks in a store that all replicas share (in Python, DatabaseTaskStore)' : `Implement ${subject.probe.dialect.label('getTask')}`}, or finish the task before you answer.`,
          verdict: lost === 'always' ? 'broken' : null,
        }
      );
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
    check({ probe: { attempt, dialect } }) {
      const state = replyOf(attempt.first)?.state;
      const last = replyOf(attempt.last);
      return (
        isRunning(state) &&
        last &&
        isAnswer(last) && {
          message: `The send returns a ${state} task, and the answer comes only by polling`,
          fix: `Wait for a final or interrupted state, unless the caller ${dialect.version === '1.0' ? 'sets returnImmediately' : 'leaves out "blocking": true'}.`,
          severity: dialect.version === '1.0' ? 'warning' : 'info',
          exchange: attempt.first.exchange,
        }
      );
    },
  }),
];
