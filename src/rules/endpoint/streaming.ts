import { faultsOfTurn, isAllowed, refusedFaults } from '../../causes/reply.js';
import { judgedStream, lossInStream } from '../../causes/stream.js';
import type { Probe } from '../../evidence.js';
import { mediaType } from '../../net/exchange.js';
import type { Obstacle } from '../../predictions/obstacle.js';
import { answerOf, isAnswered } from '../../protocol/answer.js';
import { sortOfReason } from '../../protocol/error-words.js';
import { faultKey, type ReplyFault } from '../../protocol/faults.js';
import { errorIn, failureWords, faultsOf, hasFailed, replyIn, traceOf } from '../../protocol/reply.js';
import type { Call, StreamTrace } from '../../protocol/types.js';
import { duration, plural, quote, sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import { type Context, cardRule, type Rule, type RuleFinding, type RuleInfo } from '../rule.js';
import { about, method } from './calls.js';
import { knownCrashFix } from './crash-fixes.js';
import { codeOf, describeCall } from './describe.js';
import { aboutFaults, byKind } from './reply-faults.js';

const LEAD = 'Streaming is declared, but ';

/** These leave any reader of the stream without a sure result, whether or not its library raises an error. */
const BREAKS: ReplyFault['code'][] = [
  'not-a-stream',
  'unterminated',
  'no-events',
  'no-final-state',
  'other-task',
  'too-large',
];

/** They follow from any event that was lost. */
const ENDINGS: ReplyFault['code'][] = ['no-events', 'no-final-state'];

/** The stream's faults, less those that the send has too. */
function ownFaults(stream: Call, probe: Probe): ReplyFault[] {
  const known = faultsOfTurn(probe).map(faultKey);
  const isLostId = ({ code }: ReplyFault) => code.startsWith('id-') && known.some((key) => key.startsWith('id-'));
  return faultsOf(stream).filter((fault) => !known.includes(faultKey(fault)) && !isLostId(fault));
}

function breakingFaults(stream: Call, probe: Probe, context: Context): ReplyFault[] {
  const { card } = context;
  const faults = ownFaults(stream, probe);
  // Lines that no reader takes are harmless, unless they were the events.
  const isLost = ({ code }: ReplyFault) => code === 'stray-line' && !traceOf(stream)?.finished;
  const refused = card ? refusedFaults(faults, { probe, card, evidence: context }) : [];
  return faults.filter(
    (fault) =>
      BREAKS.includes(fault.code) || isLost(fault) || (refused.includes(fault) && !isAllowed(fault, probe.dialect)),
  );
}

function whyBroken(stream: Call, probe: Probe, context: Context): RuleFinding | undefined {
  const { outcome, exchange } = stream;
  const orDeclare = 'or declare "streaming": false.';
  const faults = breakingFaults(stream, probe, context);
  const lost = faults.filter(({ code }) => !ENDINGS.includes(code));
  if (lost.length > 0) {
    const { fix, ...finding } = aboutFaults(LEAD, lost, probe);
    return { ...finding, fix: sentences(fix, exchange.failure && adviceFor('stream', exchange, context)) };
  }
  const isUnread = !replyIn(stream) && faultsOf(stream).length > faults.length;
  if (faults.length > 0 && !isUnread) return aboutFaults(LEAD, faults, probe);
  if (outcome.kind === 'foreign' && exchange.response?.status === 200)
    return aboutFaults(LEAD, [{ code: 'not-a-stream', found: mediaType(exchange.response) }], probe);
  if (lossInStream(probe, stream) === 'failed') {
    const reason = failureWords(stream);
    const { state } = replyIn(stream) ?? {};
    const fix = knownCrashFix(reason) ?? `Make the executor work when it is asked to stream, ${orDeclare}`;
    return {
      message: `${LEAD}its task ${hasFailed(state) ? 'fails' : `ends ${state}`}${reason && ` with ${quote(reason)}`}, though a plain send works`,
      fix,
      kind: hasFailed(state) ? `failed-${sortOfReason(reason)}` : state,
    };
  }
  const isRead = ['stream', 'reply', 'unreadable'].includes(outcome.kind) || exchange.failure?.layer === 'timeout';
  if (errorIn(stream) ? !isAnswered(probe.turn.last) : isRead) return undefined;
  const isMissing = outcome.kind === 'not-found' || ['no-method', 'unsupported'].includes(errorIn(stream)?.name ?? '');
  return {
    message: `${LEAD}${outcome.kind === 'stream' ? 'it carries' : 'the request gets'} ${describeCall(stream)}`,
    fix: isMissing
      ? `Implement ${method({ probe }, 'stream')}, ${orDeclare}`
      : sentences(
          knownCrashFix(failureWords(stream)) ?? "Look at the server's log for this request.",
          adviceFor('stream', exchange, context),
        ),
    kind: codeOf(stream),
  };
}

export function isStreamBroken(stream: Call, probe: Probe, context: Context): boolean {
  return whyBroken(stream, probe, context) !== undefined;
}

type StreamCheck = (
  stream: Call,
  probe: Probe,
  trace: StreamTrace | undefined,
  context: Context,
) => RuleFinding | RuleFinding[] | false | undefined;

/** A rule about each stream that has something of its own to tell. */
function streamRule<const Id extends string>(rule: RuleInfo<Id> & { check: StreamCheck }): Rule<Id> {
  return cardRule({
    ...rule,
    check(card, context) {
      const { probes } = context;
      if (!card.streaming) return undefined;
      if (!probes.some(({ stream }) => stream)) return { notTested: 'no message was sent' };
      const judged = probes.flatMap((probe) =>
        [judgedStream(probe, context) ?? []].flat().map((stream) => ({ probe, stream })),
      );
      if (judged.length === 0) return { notTested: 'the call did not get that far' };
      return judged.flatMap(({ probe, stream }) =>
        [rule.check(stream, probe, traceOf(stream), context) || []]
          .flat()
          .map((finding) =>
            about(probe, { pointer: '/capabilities/streaming', exchange: stream.exchange, ...finding }),
          ),
      );
    },
  });
}

export const streamingRules = [
  streamRule({
    id: 'stream-broken',
    severity: 'error',
    spec: '3.1.2',
    summary: 'Streaming is declared but does not work',
    explanation:
      'The stream is refused, empty, not SSE, invalid, closed before a final state, or never closed. The Python clients stream whenever the card allows it, so they can fail although a plain send works.',
    check(stream, probe, _trace, context) {
      const finding = whyBroken(stream, probe, context);
      const isItsDoing = (obstacle: Obstacle) =>
        obstacle.isInStream === true &&
        (obstacle.fault
          ? breakingFaults(stream, probe, context).some(({ code }) => code === obstacle.fault?.code)
          : obstacle.code !== 'too-slow');
      return finding && { ...finding, stops: isItsDoing };
    },
  }),
  streamRule({
    id: 'stream-unfinished',
    severity: 'warning',
    spec: '3.1.2',
    summary: 'The stream has no final state by the deadline',
    explanation:
      'The plain send finished but the stream did not, so the closing status is probably never sent, or a proxy holds it back.',
    check: (stream, probe, trace, context) =>
      stream.exchange.failure?.layer === 'timeout' &&
      !trace?.finished &&
      isAnswered(probe.turn.last) &&
      !isStreamBroken(stream, probe, context) && {
        message: `The stream has no final state after ${plural(trace?.events ?? 0, 'event')} and ${duration(stream.exchange.ms)}`,
        fix: sentences(
          'End the stream with a final status. If the agent needs longer, raise --timeout.',
          adviceFor('stream', stream.exchange, context),
        ),
      },
  }),
  streamRule({
    id: 'stream-nonconforming',
    severity: 'warning',
    spec: '3.5.2',
    summary: 'The stream departs from the spec',
    explanation:
      'Clients read it, but may put the answer together wrongly: events are out of order, or artifact chunks carry the wrong append flag. A stream that stays open while its task waits for the caller is legal, but the Python clients wait for its end.',
    check(stream, probe, _trace, context) {
      const breaking = breakingFaults(stream, probe, context);
      const faults = ownFaults(stream, probe).filter((fault) => !breaking.includes(fault));
      return byKind('The stream departs from the spec: ', faults, probe, context);
    },
  }),
  streamRule({
    id: 'stream-text-in-status',
    severity: 'info',
    spec: '3.7',
    summary: 'The answer is streamed as status updates',
    explanation:
      'Clients collect the answer from artifacts. Text in working updates is shown as progress and then lost.',
    check: (stream, _probe, trace) =>
      trace &&
      !answerOf(stream)?.isMisplaced &&
      trace.textUpdates >= 5 &&
      trace.artifacts < 2 && {
        message: `The stream carries text in ${trace.textUpdates} status updates, not in artifact chunks`,
        fix: 'If that text is the answer, stream it as artifact updates.',
      },
  }),
  streamRule({
    id: 'stream-buffered',
    severity: 'info',
    summary: 'A proxy may be holding the stream back',
    explanation:
      'All events came at once, after a wait, through nginx, which buffers by default. Timing alone cannot prove it.',
    check({ exchange }, _probe, trace) {
      const { events = 0, firstEventMs = 0, lastEventMs = 0 } = trace ?? {};
      const isBurst = events >= 3 && firstEventMs > 1000 && lastEventMs - firstEventMs < firstEventMs / 20;
      return (
        isBurst &&
        /nginx|openresty/i.test(exchange.response?.headers.server ?? '') && {
          // The fix of an info finding shows only with --verbose.
          message: `All ${events} events arrive together, after ${duration(firstEventMs)}; nginx may need "proxy_buffering off;"`,
          fix: 'Send X-Accel-Buffering: no with the stream, or set proxy_buffering off in nginx.',
        }
      );
    },
  }),
];
