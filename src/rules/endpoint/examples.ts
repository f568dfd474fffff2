import { skillLabel } from '../../card/card.js';
import type { SkillTrial } from '../../evidence.js';
import { LIMITS } from '../../limits.js';
import { answerOf, isAnswered } from '../../protocol/answer.js';
import { paymentChallenge } from '../../protocol/payment.js';
import { isBusy, isRunning, replyOf } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import type { SkillSummary } from '../../report.js';
import { quote } from '../../text/phrases.js';
import { cardRule, findingIf } from '../rule.js';
import { codeOf, describeCall } from './describe.js';

const USE_TESTS = 'in a project file, in place of --skills. "a2a-scan init" starts one.';

/** Why an example was not tested, and what to do about it. */
const UNTESTED = {
  'no-example': ['it has no example', 'Give the skills examples, which other agents copy too.'],
  'too-many': [`only ${LIMITS.skillsCalled} skills are tried`, `Write tests ${USE_TESTS}`],
  'takes-no-text': ['it takes no text', `Send it a file or data from a test ${USE_TESTS}`],
  payment: ['it asks for payment', `Test the free skills ${USE_TESTS}`],
  login: ['it needs credentials', 'Scan again with a credential that may use this skill.'],
  'turned-away': ['it was turned away', 'Scan again when the agent is free, or raise its rate limit.'],
  unfinished: ['it did not finish before the deadline', "Raise --timeout, or look at the agent's log."],
} as const;

function whyUntested(trial: SkillTrial): keyof typeof UNTESTED | undefined {
  if ('skipped' in trial) return trial.skipped;
  const { last } = trial.turn;
  const state = replyOf(last)?.state;
  if (paymentChallenge(last)) return 'payment';
  if (last.outcome.kind === 'denied' || state === 'auth-required') return 'login';
  if (last.outcome.kind === 'rate-limited' || isBusy(last)) return 'turned-away';
  return isRunning(state) || last.exchange.failure?.layer === 'timeout' ? 'unfinished' : undefined;
}

type SkillResult = NonNullable<SkillSummary['result']>;

/** What came of sending a skill's example. */
export function skillResult(trial: SkillTrial): SkillResult {
  const why = whyUntested(trial);
  if (!why && 'turn' in trial) return resultOf(trial.turn.last);
  return { status: 'not-tested', detail: UNTESTED[why ?? 'no-example'][0] };
}

function resultOf(last: Call): SkillResult {
  const reply = replyOf(last);
  // An agent may reject a greeting, but not its own example.
  if (reply && isAnswered(last) && reply.state !== 'rejected')
    return { status: 'answered', detail: reply.state ?? 'message' };
  const said = answerOf(last)?.text ?? reply?.statusText;
  const words = said === '' && reply?.state !== 'failed' ? ' with nothing in it' : said && `, ${quote(said)}`;
  return { status: 'failed', detail: `${describeCall(last)}${words ?? ''}` };
}

export const exampleRules = [
  cardRule({
    id: 'skill-failed',
    severity: 'error',
    summary: "A skill's own example fails",
    explanation: "With --skills, each skill's first example is sent as a message. A skill without one is not tested.",
    check({ skills }, { asked, probes }) {
      if (!asked.skills) return undefined;
      const trials = probes.flatMap((probe) => probe.skills ?? []).map((trial) => ({ trial, ...skillResult(trial) }));
      if (trials.every(({ status }) => status === 'not-tested'))
        return { notTested: trials[0]?.detail ?? 'the agent was not reached' };
      const labels = new Map(skills.map((skill) => [skill.pointer, skillLabel(skill)]));
      return trials.flatMap(({ trial, status, detail }) =>
        findingIf(status === 'failed', () => ({
          message: `The example of the skill ${quote(labels.get(trial.skill) ?? '', 60)} gets ${detail}`,
          fix: 'Make the skill handle its own example, or correct the example: other agents copy it.',
          pointer: `${trial.skill}/examples`,
          subjects: [labels.get(trial.skill) ?? ''],
          kind: `${labels.get(trial.skill)}:${'turn' in trial ? codeOf(trial.turn.last) : ''}`,
          isConsequence: trials.every((one) => one.status !== 'answered'),
          exchange: 'turn' in trial ? trial.turn.first.exchange : undefined,
        })),
      );
    },
  }),
  cardRule({
    id: 'skill-untested',
    severity: 'error',
    isWish: true,
    summary: "With --skills, a skill's example could not be tested",
    explanation:
      'What was not tested has not passed. A skill with no example counts only when no skill has one. A skill that takes no text is sent its example only if that is a JSON object.',
    check({ skills }, { asked, probes, causes }) {
      if (!asked.skills) return undefined;
      const trials = probes.flatMap((probe) => probe.skills ?? []);
      const hasExamples = skills.some(({ example }) => example);
      if (!hasExamples)
        return [{ message: 'No skill has an example to send', fix: UNTESTED['no-example'][1], kind: 'no-example' }];
      if (trials.length === 0) {
        const fix = 'Get the agent to answer first.';
        return [{ message: 'No skill could be tested', fix, kind: causes.agent, isConsequence: true }];
      }
      const labels = new Map(skills.map((skill) => [skill.pointer, skillLabel(skill)]));
      return trials.flatMap((trial) => {
        const [why, label = ''] = [whyUntested(trial), labels.get(trial.skill)];
        if (!why || why === 'no-example') return [];
        const [reason, fix] = UNTESTED[why];
        const message = `The skill ${quote(label, 60)} was not tested: ${reason}`;
        return { message, fix, kind: why, subjects: [label], pointer: trial.skill };
      });
    },
  }),
];
