import { wasSpontaneous } from '../../causes/chance.js';
import { isInconclusive } from '../../causes/stream.js';
import { type Exchange, isTurnedAway, mayPass } from '../../net/exchange.js';
import { isBusy, mayPassOnRetry } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import { sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import { type Context, cardRule, findingIf, type RuleFinding } from '../rule.js';
import { wording } from './calls.js';
import { describeResponse } from './describe.js';

function flaky(what: string, failed: Exchange, sequel: string, context: Context): RuleFinding {
  return {
    message: `${what} failed with ${failed.failure?.reason ?? describeResponse(failed)}${sequel}`,
    detail: 'Clients do not try again, so some of their calls fail.',
    fix: sentences(
      "Look in the gateway's log for restarts, or for a replica that is down.",
      adviceFor('gateway-error', failed, context),
    ),
    exchange: failed,
  };
}

/** The first try of a request that then worked, unless we made it fail. */
function passedFailure(
  { exchange, earlier }: Pick<Call, 'exchange' | 'earlier'>,
  context: Context,
): Exchange | undefined {
  const failed = earlier && !isBusy(earlier) ? earlier.exchange : exchange.earlier;
  return failed && !mayPass(exchange) && !exchange.failure && wasSpontaneous(failed, context) ? failed : undefined;
}

/** Whether the scan's result can be relied on. */
export const steadinessRules = [
  cardRule({
    id: 'endpoint-flaky',
    severity: 'warning',
    causes: ['flaky'],
    summary: 'A request failed and then worked',
    explanation:
      'A 502, 503, 504 or a reset passed when we tried again, and our own requests did not cause it. The verdict stands, unless the message failed on every try while other messages were answered.',
    check(_card, context) {
      const { discovery, probes } = context;
      if (!discovery && probes.length === 0) return undefined;
      const calls = [
        ...(discovery ? [['The request for the card', discovery.chosen] as const] : []),
        ...probes.flatMap(({ turn, stream }) => [
          ['A call', turn.first] as const,
          ...(stream ? [['A stream', stream] as const] : []),
        ]),
      ];
      const unsettled = probes.flatMap(({ stream }) =>
        stream && mayPassOnRetry(stream) && !isTurnedAway(stream.exchange) && isInconclusive(stream, context)
          ? stream
          : [],
      );
      const worded = wording(context, {
        flaky: ({ exchange }) => flaky('The message', exchange, ', though others got through', context),
      });
      return [
        ...worded,
        ...calls.flatMap(([what, call]) => {
          const failed = passedFailure(call, context);
          return failed ? flaky(what, failed, ', and then worked', context) : [];
        }),
        ...unsettled.map(({ exchange }) => ({
          ...flaky('A stream', exchange, ', which may pass', context),
          isConsequence: true,
        })),
      ];
    },
  }),
  cardRule({
    id: 'message-not-sent',
    severity: 'info',
    causes: ['not-called', 'pinged', 'ping-unclear', 'queued'],
    summary: 'No message showed whether the agent answers',
    explanation:
      'Only an answer earns an A. With --probe none or ping no message is sent, and an agent that works on one message at a time may run out of time before it gets to each of ours.',
    check(card, context) {
      const { causes, level, discovery, skipped } = context;
      const { agent: cause } = causes;
      const isCardAlone = !discovery && level === 'none';
      const isUnsent = cause === 'not-called' || cause === 'pinged' || cause === 'ping-unclear';
      const id = card.preferred?.id;
      return isCardAlone
        ? undefined
        : [
            ...findingIf(isUnsent, () => ({
              message: `No message was sent${id && skipped[id] ? `: ${skipped[id]}` : ''}`,
              fix:
                id && skipped[id]
                  ? 'To test the agent itself, offer a standard interface at a URL that can be called.'
                  : 'To test the agent itself, scan with --probe message.',
              cause,
              interface: id,
            })),
            ...wording(context, {
              queued: () => ({
                message: 'Time ran out while the agent worked on our other messages',
                fix: 'Raise --timeout to test every interface.',
              }),
            }),
          ];
    },
  }),
];
