import type { Card } from '../card/card.js';
import type { Call } from '../protocol/types.js';
import { opposite, SIDE_PING } from './call-styles.js';
import type { Caller } from './caller.js';
import type { PlannedCall } from './plan.js';
import { habitHeaders } from './trials.js';

/**
 * One lookup that differs from our own request in every way in which other callers' do: in its style, in the headers
 * of their habits, and in a page's `Origin`. A healthy agent takes it, which settles them all. Otherwise each is asked
 * about alone. Undefined where nobody asks differently.
 */
export function pingUnusually(
  caller: Caller,
  card: Card,
  plan: PlannedCall,
  origin: string | undefined,
): Promise<Call> | undefined {
  const other = opposite(caller);
  const headers = { ...habitHeaders(caller, card, plan), ...(origin && { origin }) };
  return other || Object.keys(headers).length > 0 ? (other ?? caller).ping({ ...SIDE_PING, headers }) : undefined;
}
