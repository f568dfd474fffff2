import { paymentChallenge } from '../../protocol/payment.js';
import { isAnswer, isRunning, replyOf } from '../../protocol/reply.js';
import { duration, listOf, quote, sentences } from '../../text/phrases.js';
import { cardRule, hitIf, type Rule } from '../rule.js';
import { about, type Case, callRule, describeCall, errorOf, isOwnInput, mayShowAnswer, sendError } from './calls.js';
import { blameOf, isCrash, isObjection, knownCrashFix, leakedInternals } from './crashes.js';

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

/** What the agent says, once it is reached. */
export const replyRules: Rule[] = [
  callRule({
    id: 'reply-invalid',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    spec: '4.1',
    summary: 'An official client cannot read the reply',
    explanation:
      'The envelope, the id or the shape is wrong for the declared version, or the reply is past a limit. Hand-made replies usually lack messageId or contextId, or mix the 0.3 and 1.0 forms.',
    check: ({ outcome, probe, evidence }) =>
      outcome.kind === 'invalid' &&
      evidence.level !== 'ping' && {
        message: `The reply is not valid A2A ${probe.dialect.version}: ${outcome.problems.join('; ')}`,
        detail: 'An official client of that version fails on it.',
        fix: /^it (is larger|holds more)/.test(outcome.problems[0] ?? '')
          ? 'Return large results as a file URL.'
          : `Correct the reply at ${outcome.problems.length > 1 ? 'these places' : 'that place'}, or build it with the types of an official SDK.`,
      },
  }),
  callRule({
    id: 'reply-nonconforming',
    severity: 'warning',
    needsMessage: true,
    spec: '5.7',
    summary: 'The reply departs from the spec',
    explanation:
      'The current official clients cope, but stricter ones may not. Python clients up to 1.1 refuse unknown fields in a 1.0 reply.',
    check({ probe: { attempt, dialect } }) {
      const quirks = [
        ...new Set(
          [attempt.first, attempt.last].flatMap(({ outcome }) => (outcome.kind === 'reply' ? outcome.quirks : [])),
        ),
      ];
      const hasExtras = quirks.some((quirk) => quirk.includes('is not a field'));
      return (
        quirks.length > 0 && {
          message: `The reply departs from A2A ${dialect.version}: ${quirks.join('; ')}`,
          detail: hasExtras
            ? 'Current clients cope, but Python clients up to 1.1 refuse unknown fields.'
            : 'The official clients cope; stricter ones may not.',
          fix: hasExtras
            ? 'Keep to the fields of this version, and put your own under "metadata".'
            : 'Correct the reply there. Leave out fields that have no value.',
        }
      );
    },
  }),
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
  cardRule({
    id: 'reply-unexpected',
    severity: 'error',
    summary: 'The answer does not match --expect',
    explanation:
      "The pattern is tried on the text of the agent's answer, with data parts as JSON. No answer at all does not match either.",
    check(_card, evidence) {
      const { expect } = evidence.settings;
      if (!expect) return undefined;
      const answers = evidence.probes.flatMap((probe) => {
        const reply = replyOf(probe.attempt.last);
        return reply && isAnswer(reply) ? [{ probe, text: reply.text }] : [];
      });
      const fix = "Check the agent's answer and the pattern.";
      if (answers.length === 0)
        return [
          {
            message: `There is no answer to match ${expect}`,
            fix: 'Get the agent to answer first.',
            isConsequence: true,
          },
        ];
      return answers
        .filter(({ text }) => text.search(expect) < 0)
        .map(({ probe, text }) => {
          const answer = mayShowAnswer(probe.attempt.last.exchange, evidence)
            ? `: ${quote(text, 200)}`
            : '; --verbose shows it';
          return about(probe, { message: `The answer does not match ${expect}${answer}`, fix });
        });
    },
  }),
  callRule({
    id: 'task-unfinished',
    severity: 'warning',
    verdict: 'unverified',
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

export const leakRule: Rule = cardRule({
  id: 'error-leaks-internals',
  severity: 'warning',
  spec: '13.4',
  summary: 'An error shows a stack trace or SQL',
  explanation: 'It tells any caller about your code, paths and database.',
  check(_card, { probes }) {
    if (probes.length === 0) return undefined;
    return probes.flatMap((probe) => {
      const trials = probe.skills?.flatMap((trial) => ('attempt' in trial ? trial.attempt.last : [])) ?? [];
      const leaks = [probe.attempt.last, probe.stream ?? [], trials, Object.values(probe.conformance ?? {})]
        .flat()
        .map(({ outcome, exchange }) => {
          // An answer may be about code or SQL; only errors count.
          const reply = outcome.kind === 'stream' ? outcome.trace.latest : replyOf({ outcome, exchange });
          let words = exchange.response?.grpcStatus?.message ?? exchange.response?.preview ?? '';
          if (reply || ['result', 'invalid', 'html'].includes(outcome.kind))
            words = reply?.state === 'failed' ? reply.text : '';
          return { kind: leakedInternals(words), exchange };
        });
      const leak = leaks.find(({ kind }) => kind);
      return hitIf(leak, () =>
        about(probe, {
          message: `An error shows ${leak?.kind} to the caller`,
          fix: 'Log the detail, and return a short reason.',
          exchange: leak?.exchange,
        }),
      );
    });
  },
});
