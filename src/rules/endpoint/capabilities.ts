import { errorOf } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import { cardRule, findingIf } from '../rule.js';
import { about, wasReached } from './calls.js';
import { describeCall } from './describe.js';

/** A router's refusal, which mentions neither the task nor its settings. */
function hasNoRoute({ outcome, exchange }: Call): boolean {
  const { status = 0, preview = '' } = exchange.response ?? {};
  return (
    (outcome.kind === 'not-found' || (outcome.kind === 'foreign' && status >= 400)) &&
    !/\b(task|config\w*)\b/i.test(preview)
  );
}

export const capabilityRules = [
  cardRule({
    id: 'push-broken',
    severity: 'error',
    spec: '3.3.4',
    summary: 'Push notifications are declared but not supported',
    explanation:
      'We ask for the push settings of a task that does not exist, and register no webhook. A server that has push says that the task is unknown.',
    check(card, evidence) {
      if (!card.pushNotifications) return undefined;
      const probe = evidence.probes.find(({ push }) => push);
      if (!probe?.push || !wasReached(probe, evidence)) return { notTested: 'the agent was not reached' };
      const { push } = probe;
      const name = errorOf(push.outcome)?.name;
      const isRefused =
        name === 'push-unsupported' || name === 'unsupported' || name === 'no-method' || hasNoRoute(push);
      if (!isRefused && !name && push.outcome.kind !== 'result')
        return { notTested: `the check got ${describeCall(push)}` };
      return findingIf(isRefused, () =>
        about(probe, {
          message: `Push notifications are declared, but the server says ${describeCall(push)}`,
          fix: 'Give the handler a push store and sender (in Python, push_config_store and push_sender), or declare "pushNotifications": false.',
          pointer: '/capabilities/pushNotifications',
          exchange: push.exchange,
        }),
      );
    },
  }),
];
