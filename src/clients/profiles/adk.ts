import type { Card } from '../../card/card.js';
import { CURRENT_PLACE } from '../../input/places.js';
import { isInField, type ReplyFault } from '../../protocol/faults.js';
import { isRunning } from '../../protocol/reply.js';
import { clip } from '../../text/phrases.js';
import { type ClientProfile, type Limit } from '../client.js';
import { TAKES_CARD_URL, wrapping } from '../framework.js';
import { modernEntries, oldEntries } from '../routes.js';
import { python1 } from './python-1.js';

const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

/** A card that it fetches must come over https or from loopback, and every URL in it must have that origin. */
function distrust({ served, value }: Card, cardUrl: URL): Limit | undefined {
  if (cardUrl.protocol !== 'https:' && !LOOPBACK.test(cardUrl.hostname)) {
    return { reason: 'Refuses plain http, except on loopback.', help: 'Serve the agent over https.' };
  }
  const entries = 'supportedInterfaces' in value ? modernEntries(value) : oldEntries(served, '');
  const stranger = entries.find(({ url }) => url && URL.parse(url)?.origin !== cardUrl.origin)?.url;
  if (stranger === undefined) return undefined;
  return {
    reason: `Refuses a card from ${cardUrl.origin} that names another origin, in ${clip(stranger, 80)}.`,
    help: 'Fetch the card from the origin that it names, or pass the card as a file or an object instead of its URL.',
  };
}

/** Its SDK reads a state of another spelling as none, and it takes that for a task that never ended. */
function hidesState(fault: ReplyFault): boolean {
  return fault.code === 'wrong' && isInField(fault, 'state', 'status') && typeof fault.found === 'string';
}

export const adk: ClientProfile = {
  ...wrapping(python1),
  id: 'adk',
  name: 'Google ADK',
  rank: 9,
  measuredOn: 'google-adk 2.17.1',
  cardUrl: (base) => base.origin + (base.pathname === '/' ? `/${CURRENT_PLACE}` : base.pathname),
  limitInCard: (card, cardUrl) => cardUrl && distrust(card, cardUrl),
  bindings: ['JSONRPC', 'HTTP+JSON'],
  patienceMs: 600_000,
  refusesBesides: ['append-first', 'append-only', 'no-final-state', 'late-message', hidesState],
  stopsAtMessage: false,
  reads({ reply, trace }) {
    if (isRunning(reply.state)) return [];
    // In a stream it marks progress as the agent's thoughts.
    if (trace?.lastEvent === 'statusUpdate') return ['artifacts', 'status'];
    return reply.layout.artifacts.length > 0 ? ['artifacts'] : reply.statusText ? ['status'] : ['aside'];
  },
  options: { cardPath: TAKES_CARD_URL },
};
