import type { Card } from '../card/card.js';
import { schemesByPreference } from '../card/security.js';
import { LIMITS } from '../limits.js';
import type { Client } from '../net/client.js';
import type { Exchange, Fetched } from '../net/exchange.js';
import type { Caller } from './caller.js';
import type { CorsTrial } from './evidence.js';
import { type CardFetcher, cardRequest } from './lookup.js';
import { placeToken } from './sign-in.js';

/** An origin that no site has reason to allow by name. */
export const UNRELATED_ORIGIN = 'https://a2a-scan.example';

/**
 * Fetches the card as a page would. The request has no `A2A-Version`, so its body is also the view
 * that older clients get.
 */
export async function fetchCardAsPage(
  { client, credentials }: CardFetcher,
  card: Card,
  url: string,
  origin: string,
): Promise<{ trial: CorsTrial; fetched: Fetched }> {
  const [fetched, preflight] = await Promise.all([
    client.follow({ ...cardRequest(url, 'card, from a page', { origin }), patience: 'side', credentials }),
    // 1.0 clients send their version with the card request, and that header needs a preflight.
    card.versions.includes('1.0') ? sendPreflight(client, url, origin, 'GET', ['a2a-version']) : undefined,
  ]);
  return { trial: { actual: fetched.exchange, preflight }, fetched };
}

/** The preflight of a real send, and a ping to see whether the page could read an answer. */
export async function callAsPage(caller: Caller, card: Card, origin: string): Promise<CorsTrial> {
  const { url, method, headers } = caller.dialect.request({ name: 'emptySend' }, caller.endpoint);
  const scheme = schemesByPreference(card.security)
    .map((candidate) => placeToken(candidate, ''))
    .find(Boolean);
  const authHeader = scheme?.in === 'header' && scheme.name !== 'Cookie' ? [scheme.name.toLowerCase()] : [];
  const names = [...Object.keys(headers).filter((name) => name !== 'accept'), ...authHeader];
  const [preflight, ping] = await Promise.all([
    sendPreflight(caller.client, url, origin, method, names),
    caller.ping({ purpose: 'ping, from a page', patience: 'side', headers: { origin } }),
  ]);
  return { preflight, actual: ping.exchange };
}

async function sendPreflight(
  client: Client,
  url: string,
  origin: string,
  method: string,
  names: string[],
): Promise<Exchange> {
  const headers = {
    origin,
    'access-control-request-method': method,
    'access-control-request-headers': [...new Set(names)].sort().join(','),
  };
  const request = {
    purpose: 'preflight',
    method: 'OPTIONS',
    url,
    headers,
    maxBytes: LIMITS.sideBytes,
    patience: 'side',
  } as const;
  return (await client.send(request)).exchange;
}
