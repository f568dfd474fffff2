import type { Card } from '../card/card.js';
import { schemesByPreference } from '../card/security.js';
import type { CorsTrial } from '../evidence.js';
import { LIMITS } from '../limits.js';
import type { Client } from '../net/client.js';
import type { Exchange } from '../net/exchange.js';
import type { Call } from '../protocol/types.js';
import { isUnderstood } from './call-styles.js';
import type { Caller } from './caller.js';
import { placeToken } from './sign-in.js';

/** An origin that no site has reason to allow by name. */
export const UNRELATED_ORIGIN = 'https://a2a-scan.example';

/**
 * The preflight of a real send, and a ping to see whether the page could read an answer. `unusual` is one that had the
 * page's `Origin` among other things, and will do when it reached the agent and allows what the preflight does.
 */
export async function callAsPage(
  caller: Caller,
  card: Card,
  origin: string,
  unusual: Promise<Call | undefined>,
): Promise<CorsTrial> {
  const { url, method, headers } = caller.dialect.request({ name: 'emptySend' }, caller.endpoint);
  const scheme = schemesByPreference(card.security)
    .map((candidate) => placeToken(candidate, ''))
    .find(Boolean);
  const authHeader = scheme?.in === 'header' && scheme.name !== 'Cookie' ? [scheme.name.toLowerCase()] : [];
  const names = [...Object.keys(headers).filter((name) => name !== 'accept'), ...authHeader];
  const ping = () => caller.ping({ purpose: 'ping, from a page', patience: 'side', headers: { origin } });
  const preflighting = sendPreflight(caller.client, url, origin, method, names);
  async function actual(): Promise<Call> {
    const call = await unusual;
    return call && isUnderstood(call) && agreesWith(await preflighting, call.exchange) ? call : ping();
  }
  const [preflight, { exchange }] = await Promise.all([preflighting, actual()]);
  return { preflight, actual: exchange };
}

function agreesWith(preflight: Exchange, actual: Exchange): boolean {
  const [before, after] = [preflight, actual].map(({ response }) => response?.headers['access-control-allow-origin']);
  return before === after;
}

export async function sendPreflight(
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
