import type { Probe } from '../../gather/evidence.js';
import { mediaType } from '../../net/exchange.js';
import { answerOf, errorIn, replyOf, traceOf } from '../../protocol/reply.js';
import type { Call, StreamTrace } from '../../protocol/types.js';
import { duration, plural, quote, sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import { cardRule, type Hit, type Rule, type RuleInfo } from '../rule.js';
import { about, describeCall, describeError } from './calls.js';

/** Why a stream is of no use to a client, if so. */
function streamFault(call: Call, probe: Probe): string | undefined {
  const { outcome, exchange } = call;
  const { failure } = exchange;
  if (outcome.kind !== 'stream') {
    const isSuccess = ['reply', 'invalid', 'foreign'].includes(outcome.kind) && exchange.response?.status === 200;
    return isSuccess
      ? `the answer is ${mediaType(exchange.response) || 'unlabelled'}, not text/event-stream`
      : `the request gets ${describeCall(call)}`;
  }
  const { events, finished, error, problems, latest } = outcome.trace;
  if (problems.length > 0) return problems.join('; ');
  if (error) return `it carries ${describeError(error)}`;
  if (failure?.layer === 'too-large') return `it ${failure.reason}`;
  if (finished) {
    if (latest?.state === 'failed' && isAnswerOf(probe) && replyOf(probe.attempt.last)?.state !== 'rejected') {
      return `its task fails${latest.text && ` with ${quote(latest.text)}`}, though a plain send works`;
    }
    const mayStayOpen = latest?.state === 'auth-required' || latest?.state === 'input-required';
    return failure?.layer === 'timeout' && !mayStayOpen ? 'it stays open after its final event' : undefined;
  }
  if (failure?.layer === 'timeout' && !latest?.final) return undefined;
  if (events === 0) return 'it closes without a single event';
  return `it ${failure ? 'is cut off' : 'closes'} after ${plural(events, 'event')}, before a final state`;
}

/** The stream runs beside the plain send, so a busy agent may refuse it; and a narrow one refuses both. */
function wasTurnedAway(call: Call, probe: Probe): boolean {
  const { outcome, exchange } = call;
  const error = errorIn(call);
  const isBusy = /\bbusy\b/i.test(
    error?.message ?? (outcome.kind === 'stream' ? '' : (exchange.response?.preview ?? '')),
  );
  return outcome.kind === 'rate-limited' || isBusy || (error?.name === 'invalid-params' && !isAnswerOf(probe));
}

/** A stream says nothing of its own when the plain send failed too, or when it was turned away. */
function streamRule(
  rule: RuleInfo & { check(call: Call, probe: Probe, trace: StreamTrace | undefined): Hit | false | undefined },
): Rule {
  return cardRule({
    ...rule,
    check(card, { probes }) {
      if (!card.streaming) return undefined;
      const streams = probes.flatMap((probe) => (probe.stream ? [{ probe, call: probe.stream }] : []));
      if (streams.length === 0) return { notTested: 'no message was sent' };
      const judged = streams.filter(({ probe, call }) => replyOf(probe.attempt.first) && !wasTurnedAway(call, probe));
      if (judged.length === 0) return { notTested: 'the call did not get that far' };
      return judged.flatMap(({ probe, call }) => {
        const hit = rule.check(call, probe, traceOf(call));
        return hit ? [about(probe, { pointer: '/capabilities/streaming', exchange: call.exchange, ...hit })] : [];
      });
    },
  });
}

const timedOut = ({ exchange }: Call) => exchange.failure?.layer === 'timeout';

export const streamingRules: Rule[] = [
  streamRule({
    id: 'stream-broken',
    severity: 'error',
    spec: '3.1.2',
    summary: 'Streaming is declared but does not work',
    explanation:
      'The stream is refused, empty, not SSE, invalid, closed before a final state, or never closed. The Python client streams whenever the card allows it, so its calls fail although a plain send works.',
    check(call, probe, trace) {
      const fault = !trace && timedOut(call) ? undefined : streamFault(call, probe);
      if (fault?.endsWith('before a final state') && !call.exchange.failure) {
        return {
          message: `Streaming is declared, but ${fault}`,
          detail: 'Clients that stream, as the Python one does by default, are left with a task that never finishes.',
          fix: 'End every path of the executor in a final or interrupted state, and send that status before closing.',
        };
      }
      return (
        fault !== undefined && {
          message: `Streaming is declared, but ${fault}`,
          detail: 'The Python client streams whenever the card allows it, so its calls fail.',
          fix: sentences(
            `Make ${probe.dialect.label('stream')} send one valid event in each SSE data field and close after a final state, or declare "streaming": false.`,
            call.exchange.failure && adviceFor('stream', call.exchange),
          ),
        }
      );
    },
  }),
  streamRule({
    id: 'stream-unfinished',
    severity: 'warning',
    spec: '3.1.2',
    summary: 'The stream has no final state by the deadline',
    explanation:
      'The plain send finished but the stream did not, so the closing status is probably never sent, or a proxy holds it back.',
    check: (call, probe, trace) =>
      timedOut(call) &&
      !trace?.finished &&
      (!trace || !streamFault(call, probe)) &&
      !probe.attempt.last.exchange.failure &&
      isAnswerOf(probe) && {
        message: `The stream has no final state after ${plural(trace?.events ?? 0, 'event')} and ${duration(call.exchange.ms)}`,
        fix: sentences(
          'End the stream with a final status. If the agent needs longer, raise --timeout.',
          adviceFor('stream', call.exchange),
        ),
      },
  }),
  streamRule({
    id: 'stream-nonconforming',
    severity: 'warning',
    spec: '3.5.2',
    summary: 'The stream departs from the spec',
    explanation:
      'Clients read it without an error, but may put the answer together wrongly: events are out of order, or artifact chunks carry the wrong append flag.',
    check: (_call, _probe, trace) =>
      Boolean(trace?.quirks.length) &&
      trace?.problems.length === 0 && {
        message: `The stream departs from the spec: ${trace.quirks.join('; ')}`,
        fix: 'Send the task first, then updates with its ids, and a final status last. An artifact\'s first chunk has no "append"; later ones have "append": true.',
      },
  }),
  streamRule({
    id: 'stream-text-in-status',
    severity: 'info',
    spec: '3.7',
    summary: 'The answer is streamed as status updates',
    explanation:
      'Clients collect the answer from artifacts. Text in working updates is shown as progress and then lost.',
    check: (_call, _probe, trace) =>
      trace &&
      trace.textUpdates >= 5 &&
      trace.artifacts < 2 && {
        message: `The stream carries text in ${trace.textUpdates} status updates, not in artifact chunks`,
        fix: 'If that text is the answer, stream it as artifact updates. In Strands, set enable_a2a_compliant_streaming=True.',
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
          message: `All ${events} events arrive together, after ${duration(firstEventMs)}`,
          fix: 'Send X-Accel-Buffering: no with the stream, or set proxy_buffering off in nginx.',
        }
      );
    },
  }),
];

function isAnswerOf({ attempt }: Probe): boolean {
  return answerOf(attempt.last) !== undefined;
}
