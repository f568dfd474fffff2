import { asList, asObject, asText } from '../../json/values.js';
import type { Listing } from '../../platforms/platform.js';
import { pathSegment } from '../../text/path-segment.js';

/** The path of each agent's card, from a framework's own list of its agents. */
export function cardsInListing(list: unknown, { idKey, card }: Listing): string[] {
  return idsIn(list, idKey).map((id) => card.replace('{id}', pathSegment(id)));
}

function idsIn(list: unknown, idKey: string | undefined): string[] {
  if (!Array.isArray(list) && !idKey) return Object.keys(asObject(list));
  const entries = Array.isArray(list) ? list : asList(asObject(list).data);
  return entries.flatMap((entry) => asText(idKey ? asObject(entry)[idKey] : entry) ?? []);
}
