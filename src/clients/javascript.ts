import type { Card } from '../card/card.js';
import { CURRENT_PLACE } from '../input/places.js';
import { asList, asObject, isObject } from '../json/values.js';
import { type ClientProfile, type FaultTest } from './client.js';
import { NO_RESULT } from './reply-refusals.js';

/** What both JavaScript clients do. */
export const JAVASCRIPT = {
  isReference: true,
  cardUrl: (base) => new URL(CURRENT_PLACE, base).href,
  followsRedirects: true,
  trimsUrl: true,
  bindings: ['JSONRPC', 'HTTP+JSON'],
  callStyle: { id: 'number', accept: 'application/json' },
  streams: false,
  patienceMs: 300_000,
  options: {
    cardPath: "Pass the card's URL as the second argument of createFromUrl.",
    GRPC: 'Add GrpcTransportFactory to the transports of the ClientFactory.',
  },
} satisfies Partial<ClientProfile>;

export const BAD_ENVELOPE: FaultTest[] = [...NO_RESULT, 'id-lost', 'id-fixed', 'null-error'];

/** Security in the 1.0 form makes them parse the whole card as ProtoJSON, not take it as it is. */
export function looksLikeProtoJson({ served }: Card): boolean {
  const [scheme] = Object.values(asObject(served.securitySchemes));
  const owners = [served, ...asList(served.skills).map(asObject)];
  return (
    (isObject(scheme) && !('type' in scheme)) ||
    owners.some(({ security }) => 'schemes' in asObject(asList(security)[0]))
  );
}
