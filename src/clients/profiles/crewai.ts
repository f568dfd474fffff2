import { CURRENT_PLACE } from '../../input/places.js';
import { isRunning } from '../../protocol/reply.js';
import { type ClientProfile } from '../client.js';
import { TAKES_CARD_URL, unactivatedExtension, wrapping } from '../framework.js';
import { except, isChunkAfterFinal, isCutOffEarly } from '../reply-refusals.js';
import { python03 } from './python-0.3.js';

export const crewai: ClientProfile = {
  ...wrapping(python03),
  id: 'crewai',
  name: 'CrewAI',
  rank: 12,
  measuredOn: 'crewai 1.15.56',
  cardUrl: (base) => (base.pathname === '/' && !base.search ? `${base.origin}/${CURRENT_PLACE}` : base.href),
  limitInCard: (card) => unactivatedExtension(card, 'List it in the client_extensions of A2AClientConfig.'),
  patienceMs: 120_000,
  refusesReply: {
    // It keeps every chunk, and stops reading at the first status that ends the agent's turn.
    '0.3': except(python03.refusesReply['0.3'], 'append-only', 'stays-open', 'held-open', 'done-marker', 'cut-off'),
  },
  refusesBesides: [isChunkAfterFinal, isCutOffEarly],
  limitInCall: ({ card: { served }, call }) =>
    Object.keys(served.security ?? {}).length > 0 &&
    Object.keys(served.securitySchemes ?? {}).length > 0 &&
    call.exchange.credentials !== 'sent'
      ? {
          reason: 'Will not call without credentials when the card lists any security.',
          help: 'Give A2AClientConfig an auth, or take security out of the card of an open agent.',
        }
      : undefined,
  isTextOnly: true,
  reads({ reply: { state }, trace }) {
    if (state === 'completed') return ['artifacts', 'status', 'aside'];
    return isRunning(state) ? (trace?.artifacts ? ['artifacts'] : []) : ['status'];
  },
  options: { cardPath: TAKES_CARD_URL },
};
