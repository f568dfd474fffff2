import { CURRENT_PLACE } from '../input/places.js';
import { isInField, type ReplyFault } from '../protocol/faults.js';
import { type ClientProfile, type FaultTest } from './client.js';
import { MISSHAPEN, NO_RESULT } from './reply-refusals.js';

/** What both Python clients do. */
export const PYTHON = {
  isReference: true,
  cardUrl: (base) => `${base.href.replace(/\/+$/, '')}/${CURRENT_PLACE}`,
  followsRedirects: false,
  bindings: ['JSONRPC'],
  callStyle: { id: 'string', accept: '*/*' },
  streams: true,
  patienceMs: 5000,
  options: {
    cardPath: 'Pass relative_card_path.',
    redirects: 'Pass an httpx.AsyncClient(follow_redirects=True) in ClientConfig.',
    patience: 'Pass an httpx.AsyncClient with a longer timeout in ClientConfig.',
    streaming: 'Set streaming=False in ClientConfig.',
  },
} satisfies Partial<ClientProfile>;

/** What stops them in either version. */
export const UNREADABLE: FaultTest[] = [
  ...NO_RESULT,
  ...MISSHAPEN,
  'control-byte',
  'done-marker',
  'glued-events',
  'no-events',
  'cut-off',
  'stays-open',
  'held-open',
  'after-message',
];

/** They hold a 0.3 reply to its pydantic model, which fills in `kind`. */
export function isOffModel(fault: ReplyFault): boolean {
  return fault.code === 'wrong' || (fault.code === 'missing' && !isInField(fault, 'kind'));
}
