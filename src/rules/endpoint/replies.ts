import { answerOf } from '../../protocol/reply.js';
import { quote } from '../../text/phrases.js';
import { cardRule, type Rule } from '../rule.js';
import { about, callRule, mayShowAnswer } from './calls.js';

/** The form of what the agent says, once it is reached. */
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
        const answer = answerOf(probe.attempt.last);
        return answer ? [{ probe, text: answer.text }] : [];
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
];
