import { TRAITS } from '../../card/traits.js';
import type { Notification, Probe } from '../../evidence.js';
import { isSuccess } from '../../net/exchange.js';
import { describeReplyFault } from '../../protocol/faults.js';
import { pushConfigsOf } from '../../protocol/lists.js';
import { errorIn, isOpen, replyOf } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import { about } from '../endpoint/calls.js';
import { describeCall } from '../endpoint/describe.js';
import { type Context, cardRule, findingIf, type RuleFinding } from '../rule.js';
import { conformanceRule, expectOf } from './checks.js';

const isRegistered = (card: { pushNotifications: boolean }, { asked }: Context) =>
  card.pushNotifications && asked.webhook !== undefined;

function hasFailed(call: Call): boolean {
  return errorIn(call) !== undefined || !isSuccess(call.exchange.response);
}

function configFaults({ conformance = {}, dialect }: Probe, { asked }: Context) {
  const isLoose = !TRAITS[dialect.version].hasErrorModel;
  const holdsOurs = (call: Call | undefined) => pushConfigsOf(call).some(({ url }) => url === asked.webhook);
  // A config need not outlast its task.
  const look = conformance['push-task'];
  const whileOpen = (call: Call | undefined) => (look && isOpen(replyOf(look)?.state) ? call : undefined);
  const finds = (what: string) => (call: Call) =>
    hasFailed(call) ? `${what} gets ${describeCall(call)}` : !holdsOurs(call) && `${what} does not show the webhook`;
  const { 'push-delete': deleted, 'push-list-after': after } = conformance;
  const isRefused = deleted && hasFailed(deleted) && errorIn(deleted)?.name !== 'task-not-found';
  return [
    ...expectOf(
      'set',
      whileOpen(conformance['push-set']),
      (call) => hasFailed(call) && `adding a push config gets ${describeCall(call)}`,
      isLoose,
    ),
    ...expectOf('list', whileOpen(conformance['push-list']), finds('listing the push configs'), isLoose),
    ...expectOf('get', whileOpen(conformance['push-get']), finds('getting the push config'), isLoose),
    ...expectOf(
      'delete',
      deleted,
      (call) =>
        isRefused
          ? `deleting the push config gets ${describeCall(call)}`
          : holdsOurs(after) && 'a push config is still listed after it is deleted',
      isLoose,
    ),
  ];
}

function notificationFaults({ notifications = [], conformance, dialect }: Probe) {
  const isLoose = !TRAITS[dialect.version].hasErrorModel;
  const call = notifications.length > 0 ? conformance?.['push-send'] : undefined;
  const any = (code: string, isWrong: (one: Notification) => boolean, text: string, isHarmless = false) =>
    expectOf(code, call, () => notifications.some(isWrong) && text, isHarmless);
  const faulty = notifications.find(({ isUnreadable }) => isUnreadable) ?? notifications.find(({ fault }) => fault);
  return [
    ...any(
      'unsigned',
      (one) => !one.hasToken && !one.hasCredentials,
      'a notification has neither its token nor its credentials',
    ),
    ...any('no-token', (one) => !one.hasToken && one.hasCredentials, 'a notification lacks its token', true),
    ...any(
      'no-credentials',
      (one) => one.hasToken && !one.hasCredentials,
      'a notification lacks its Authorization header',
      isLoose,
    ),
    ...any(
      'other-task',
      (one) => one.taskId !== undefined && one.taskId !== (call && replyOf(call)?.taskId),
      'a notification is about another task',
    ),
    ...expectOf(
      'shape',
      call,
      () => faulty?.fault && `a notification has the wrong shape: ${describeReplyFault(faulty.fault)}`,
      isLoose || !faulty?.isUnreadable,
    ),
  ];
}

/** Why nothing came to the webhook from one interface. */
function undelivered({ conformance, notifications }: Probe): Pick<RuleFinding, 'message' | 'kind' | 'fix'> {
  const call = conformance?.['push-send'];
  if (notifications) {
    return {
      kind: 'silent',
      message: 'no notification reached the webhook',
      fix: "Check that the agent can reach the --webhook URL, and allows it: many refuse private addresses. Then give its handler a push sender as well as a store, and read the sender's log.",
    };
  }
  if (call && replyOf(call)) {
    return {
      kind: 'no-task',
      message: 'the agent answered with a message, so there was no task to notify about',
      fix: 'Pass a --message that starts a task.',
    };
  }
  return call
    ? {
        kind: 'refused',
        message: `a message with the webhook gets ${describeCall(call)}`,
        fix: 'Use a --webhook URL that the agent allows, which is often only a public https one, and give its handler a push store.',
      }
    : {
        kind: 'not-sent',
        message: 'the webhook could not be registered',
        fix: 'Make the agent answer a plain message first.',
      };
}

/** What `--webhook` shows. */
export const pushRules = [
  cardRule({
    id: 'conformance-push-delivery',
    severity: 'error',
    spec: '4.3.3',
    isWish: true,
    summary: 'No notification reached your --webhook',
    explanation:
      'With --webhook, we register that URL for a task of our own on each interface, and wait up to ten seconds after the task ends. The cause may be the way from the agent to you, so this fails the gate and leaves the grade alone.',
    check(card, { level, asked, probes }) {
      if (level !== 'full') return undefined;
      if (!asked.webhook)
        return card.pushNotifications ? { notTested: 'delivery takes a webhook; pass --webhook URL' } : undefined;
      if (!card.pushNotifications) {
        const fix = 'Declare "pushNotifications": true, or leave out --webhook.';
        const message = 'The webhook was not tested, since the card does not declare push notifications';
        return [{ message, kind: 'undeclared', fix, pointer: '/capabilities' }];
      }
      if (probes.length === 0) {
        const fix = 'Declare an interface with a standard binding and a URL that can be reached.';
        const message = 'The webhook was not tested, since no interface could be called';
        return [{ message, kind: 'uncalled', fix, isConsequence: true }];
      }
      return probes.flatMap((probe) =>
        findingIf(!probe.notifications?.length, () => {
          const { message, kind, fix } = undelivered(probe);
          const { binding, version } = probe.dialect;
          return about(probe, {
            message: `On ${binding} ${version}, ${message}`,
            kind: [binding, version, kind].join(),
            fix,
            exchange: probe.conformance?.['push-send']?.exchange,
            pointer: '/capabilities/pushNotifications',
            isConsequence: !probe.conformance,
          });
        }),
      );
    },
  }),
  conformanceRule({
    id: 'conformance-push-notification',
    severity: 'warning',
    spec: '4.3.3',
    summary: 'A notification lacks its token or has the wrong shape',
    explanation:
      'A receiver drops what it cannot verify or read. We give both a token and Bearer credentials. In 1.0 the body is one stream event and the credentials go in Authorization. Official SDKs send only one of the two secrets, so a missing token alone is info; before 1.0, so are a missing Authorization alone and a body that is not the task.',
    fix: 'Send the token in X-A2A-Notification-Token and the credentials in Authorization. In 1.0, wrap the body as a stream event is: { "task": … } or { "statusUpdate": … }.',
    untested: 'no notification came',
    appliesTo: isRegistered,
    check: notificationFaults,
  }),
  conformanceRule({
    id: 'conformance-push-config',
    severity: 'warning',
    spec: '3.1.7',
    summary: 'A webhook cannot be stored, read or deleted',
    explanation:
      'While our task is open we add the webhook again, list it and get it. After the task we delete it, and look that it is gone. Before 1.0 this is info.',
    fix: 'Serve all four push config operations from the store that the sender reads.',
    untested: 'the webhook was not registered for a task',
    appliesTo: isRegistered,
    check: configFaults,
  }),
];
