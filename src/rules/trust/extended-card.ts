import { describeFault } from '../../json/faults.js';
import { errorOf } from '../../protocol/reply.js';
import { listOf } from '../../text/phrases.js';
import { isLenient } from '../card/schema.js';
import { callRule, method, wasReached } from '../endpoint/calls.js';
import { describeCall } from '../endpoint/describe.js';

export const extendedCardRules = [
  callRule({
    id: 'extended-card-public',
    severity: 'warning',
    spec: '13.3',
    summary: 'The extended card is served without credentials',
    explanation:
      'It exists to show signed-in callers more than the public sees, and the SDKs leave its protection to you.',
    appliesTo: ({ probe }) => probe.extendedCard,
    check({ probe }) {
      const anonymous = probe.extendedCard?.anonymous;
      return (
        anonymous?.outcome.kind === 'result' && {
          message: 'The extended card is served to anonymous callers',
          fix: `Require auth for ${method({ probe }, 'extendedCard')}, or move its content to the public card and stop declaring it.`,
          pointer: undefined,
          exchange: anonymous.exchange,
        }
      );
    },
  }),
  callRule({
    id: 'extended-card-broken',
    severity: 'error',
    spec: '3.1.11',
    summary: 'The extended card is declared, but missing or invalid',
    explanation:
      'Clients fetch it after signing in and use it in place of the public card. With credentials, we fetch and validate it.',
    appliesTo: ({ probe }) => probe.extendedCard,
    check({ probe, context }) {
      if (!probe.extendedCard || !wasReached(probe, context)) return undefined;
      const { anonymous, signedIn, card } = probe.extendedCard;
      const call = signedIn ?? anonymous;
      const name = errorOf(call.outcome)?.name;
      // Without credentials, "not here" may be the server's way to turn strangers away.
      if (
        name === 'no-extended-card' ||
        (signedIn && (name === 'no-method' || name === 'unsupported' || call.outcome.kind === 'not-found'))
      ) {
        return {
          message: `An extended card is declared, but asking for it gives ${describeCall(call)}`,
          kind: 'missing',
          fix: 'Give the request handler an extended card, or stop declaring one.',
          pointer: undefined,
          exchange: call.exchange,
        };
      }
      // ProtoJSON drops empty values, whichever version the card is of.
      const isProto = probe.dialect.binding !== 'JSONRPC';
      const faults = card?.faults.filter((fault) => !isLenient(isProto ? { ...fault, version: '1.0' } : fault)) ?? [];
      return (
        faults.length > 0 && {
          message: `The extended card is not valid: ${listOf(
            faults.slice(0, 50).map((fault) => describeFault(fault)),
            4,
          )}`,
          kind: faults
            .slice(0, 50)
            .map(({ pointer }) => pointer)
            .join(),
          fix: 'Make it a whole Agent Card, like the public one.',
          pointer: undefined,
          exchange: call.exchange,
        }
      );
    },
  }),
];
