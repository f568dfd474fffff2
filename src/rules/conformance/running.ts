import { TRAITS } from '../../card/traits.js';
import type { ConformanceCall, ConformanceCalls, Probe } from '../../evidence.js';
import { describeReplyFault } from '../../protocol/faults.js';
import { errorIn, faultsOf, isOpen, isRunning, replyOf, traceOf } from '../../protocol/reply.js';
import type { Call, TaskState } from '../../protocol/types.js';
import { duration } from '../../text/phrases.js';
import { describeCall } from '../endpoint/describe.js';
import { conformanceRule, expectOf, isTelling } from './checks.js';

/** Beyond the time of a lookup. Less than this may be the network, or chance. */
const CLEARLY_WAITED_MS = 2000;
const TOO_QUICK = 'the agent was too quick: it had no task that was still running';

const stateIn = (call: Call | undefined): TaskState | undefined => call && replyOf(call)?.state;

function atOnceFaults({ conformance = {}, turn, dialect }: Probe) {
  const { 'at-once': call, 'get-unknown': lookup } = conformance;
  if (!isTelling(call)) return [];
  const { waitsByDefault } = TRAITS[dialect.version];
  const asked = `a send with ${waitsByDefault ? 'returnImmediately' : 'blocking: false'}`;
  const reply = replyOf(call);
  if (!reply) return expectOf('refused', call, () => `${asked} gets ${describeCall(call)}`, !waitsByDefault);
  if (isRunning(reply.state)) return [undefined];
  const waitedMs = Math.min(call.exchange.ms, turn.ms) - (lookup?.exchange.ms ?? Infinity);
  if (reply.type === 'message' || waitedMs < CLEARLY_WAITED_MS) return [];
  const text = `${asked} waits ${duration(call.exchange.ms)}, until the task is ${reply.state}`;
  return expectOf('waited', call, () => text, !waitsByDefault);
}

function subscriptionFaults({ conformance = {}, dialect }: Probe) {
  const { subscription, 'second-subscription': second, 'get-running': look, 'get-ended': ended } = conformance;
  const cancel = conformance['cancel-running'];
  if (!isTelling(subscription) || !look) return [];
  // The server may notice the closed stream only after our look, and then refuse our own cancel.
  const isOthersDoing = cancel && errorIn(cancel)?.name === 'not-cancelable' && stateIn(ended) === 'canceled';
  if (stateIn(look) === 'canceled' || isOthersDoing)
    return expectOf('closing-cancels', subscription, () => 'closing one stream cancels the task');
  if (!isRunning(stateIn(look))) return [];

  const { hasStreamOrder } = TRAITS[dialect.version];
  const streams = [subscription, second].filter((call) => isTelling(call));
  // One that was refused only after we had cancelled the task was too late, not wrong.
  const isEarly = ({ exchange }: Call) => exchange.startMs + exchange.ms <= look.exchange.startMs;
  const isRefused = (call: Call) => !traceOf(call) || (errorIn(call) && !traceOf(call)?.reply);
  const served = streams.filter((call) => !isRefused(call));
  const refused = streams.find((call) => isRefused(call) && isEarly(call));
  // An agent need not serve several streams of one task, and ours that is closed may be the one that it serves.
  const isServedOnce = [...streams, conformance['closed-subscription']].some((call) => call && !isRefused(call));
  const end = stateIn(ended);
  const hasEnded = end !== undefined && !isOpen(end);
  const endless = served.find((call) => hasEnded && traceOf(call)?.reply?.state !== end);

  return [
    ...expectOf(
      'refused',
      isServedOnce ? undefined : refused,
      (call) => `subscribing to a running task gets ${describeCall(call)}`,
    ),
    ...served.flatMap((call) => {
      const found = (code: string) => faultsOf(call).find((fault) => fault.code === code);
      const staysOpen = hasEnded && found('stays-open');
      return [
        ...expectOf(
          'no-task-first',
          call,
          () => found('no-task-first') && 'a subscription does not start with the task',
        ),
        ...expectOf(
          'stays-open',
          call,
          () => staysOpen && `in a subscription, ${describeReplyFault(staysOpen)}`,
          !hasStreamOrder,
        ),
      ];
    }),
    ...expectOf('misses-end', endless, () => `a subscription is never told that its task is ${end}`, !hasStreamOrder),
    ...expectOf(
      'other-events',
      hasEnded && !endless ? served[1] : undefined,
      (call) => !endAlike(call, subscription) && 'two subscriptions to one task get different events',
      !hasStreamOrder,
    ),
  ];
}

/** One may have begun later than the other. */
function endAlike({ events: one = [] }: ConformanceCall, { events: other = [] }: ConformanceCall): boolean {
  const [shorter, longer] = one.length < other.length ? [one, other] : [other, one];
  return shorter.every((event, index) => event === longer[longer.length - shorter.length + index]);
}

function cancelFaults({ 'cancel-running': cancel, 'get-ended': after }: ConformanceCalls) {
  const [said, now] = [stateIn(cancel), stateIn(after)];
  const staysOpen = isOpen(now) ? ', so the tasks that we opened stay open' : '';
  // An executor that does nothing about a cancel leaves its caller waiting, though lookups are answered.
  if (cancel?.exchange.failure?.layer === 'timeout' && now) {
    const text = `cancelling an open task gets no answer in ${duration(cancel.exchange.ms)}${staysOpen}`;
    return [{ code: 'unanswered', text, call: cancel, isHarmless: true }];
  }
  if (said === 'canceled') {
    const isUndone = now !== undefined && now !== 'canceled';
    return expectOf('undone', cancel, () => isUndone && `a task that was cancelled is ${now} afterwards`);
  }
  // An agent may decline, with the error for that or with the task as it is.
  const error = cancel && errorIn(cancel)?.name;
  const isDeclined = said !== undefined || error === 'not-cancelable';
  return expectOf(
    isDeclined ? 'declined' : 'refused',
    cancel,
    (call) => (!isDeclined || staysOpen) && `cancelling an open task gets ${describeCall(call)}${staysOpen}`,
    error !== 'task-not-found',
  );
}

/** A task that we start without waiting for it. */
export const runningRules = [
  conformanceRule({
    id: 'conformance-return-immediately',
    severity: 'warning',
    spec: '3.2.2',
    summary: 'A send that asks not to wait is kept waiting',
    explanation:
      'Callers use it for long tasks, and then poll or subscribe. It shows only where the agent takes two seconds or more. Before 1.0 this is info.',
    fix: 'Publish the task before the work starts, and answer with it at once when the caller asks for that.',
    untested: TOO_QUICK,
    check: atOnceFaults,
  }),
  conformanceRule({
    id: 'conformance-subscribe',
    severity: 'warning',
    spec: '3.5.2',
    summary: 'A running task cannot be followed by subscribing',
    explanation:
      'We subscribe to our running task three times, close one stream and cancel the task. The other two must start with the task, get the same events, and close after its last state. Before 1.0 only a refusal, or a task that ends with a stream, is more than info.',
    fix: "Give each subscriber a queue of its own that starts with the task and gets every later event, and keep the task's life apart from any stream's.",
    untested: TOO_QUICK,
    appliesTo: (card) => card.streaming,
    check: subscriptionFaults,
  }),
  conformanceRule({
    id: 'conformance-cancel',
    severity: 'warning',
    spec: '3.1.5',
    summary: 'Cancelling an open task goes wrong',
    explanation:
      'A task that is reported as cancelled stays so. An agent may decline with TaskNotCancelableError, which is info if the task then stays open. No answer, or any other error, is info too, unless it says that the task does not exist.',
    fix: 'Stop the work and store the canceled state, or answer with TaskNotCancelableError.',
    untested: TOO_QUICK,
    check: ({ conformance = {} }) => cancelFaults(conformance),
  }),
];
