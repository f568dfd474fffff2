import type { Card } from '../card/card.js';
import { declaresAuth } from '../card/security.js';
import type { FailureLayer } from '../net/exchange.js';
import type { Call } from '../protocol/types.js';
import { fails, type Prediction, unknown, works } from './types.js';

// The ends of a call that are the same for every client.

/** Limits of the scan, which a client need not share. */
const OUR_OWN_LIMITS: FailureLayer[] = ['guard', 'proxy', 'timeout', 'too-large', 'client-certificate'];

/** For a call that brought no task or message. */
export function noAnswer({ outcome, exchange }: Call, card: Card): Prediction {
  if (outcome.kind === 'payment') return unknown('Accepts the card; the agent wants payment.');
  if (outcome.kind === 'denied' && (declaresAuth(card.security) || exchange.credentials === 'sent')) {
    return unknown('Accepts the card; the agent wants credentials.', 'Scan with credentials that it accepts.');
  }
  if (outcome.kind === 'rate-limited') return unknown('Accepts the card; the scan was rate-limited.');
  const layer = outcome.kind === 'failed' ? outcome.failure.layer : exchange.failure?.layer;
  return layer && OUR_OWN_LIMITS.includes(layer)
    ? unknown('Accepts the card; the scan got no whole answer.')
    : fails('The call fails.');
}

/** For a call whose answer the client takes. `how` starts the sentence. */
export function answered(how: string, { outcome, exchange }: Call, card: Card): Prediction {
  if (card.requiredExtensions.length > 0) {
    return unknown('Does not activate the required extension, as the scan did.', 'Activate it in the client.');
  }
  const reply = outcome.kind === 'stream' ? outcome.trace.latest : 'reply' in outcome && outcome.reply;
  const given = exchange.credentials === 'sent' ? ', given the same credentials' : '';
  return works(`${how}${given}${reply && reply.state === 'failed' ? ', and gets a failed task' : ''}.`);
}
