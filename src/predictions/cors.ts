// The Fetch standard's CORS check and preflight, for a request without cookies.
import type { BrowserEvidence, CorsTrial } from '../evidence.js';
import { type Exchange, isServersOwn, isSuccess } from '../net/exchange.js';
import { listOf, quote } from '../text/phrases.js';

const SAFELISTED_METHODS = ['GET', 'HEAD', 'POST'];

export interface CorsFault {
  code: 'no-origin' | 'other-origin' | 'status' | 'method' | 'headers';
  words: string;
}

/** Why a page on `origin` may not read a response, if so. */
function readFault({ response }: Exchange, origin: string): CorsFault | undefined {
  const allowed = response?.headers['access-control-allow-origin'];
  if (allowed === '*' || allowed === origin) return undefined;
  if (allowed === undefined) return { code: 'no-origin', words: 'it has no Access-Control-Allow-Origin' };
  const words = `Access-Control-Allow-Origin ${allowed.includes(',') ? 'has several values,' : 'is'} ${quote(allowed, 80)}`;
  return { code: 'other-origin', words };
}

/** Why a page cannot read the card with a plain GET, if so. */
export function cardFault({ card, origin }: BrowserEvidence): CorsFault | undefined {
  if (!card || !isServersOwn(card.actual)) return undefined;
  const isForbidden = card.actual.response?.status === 403;
  return isForbidden
    ? { code: 'status', words: 'a request with an Origin gets HTTP 403' }
    : readFault(card.actual, origin);
}

function preflightFault(preflight: Exchange, origin: string): CorsFault | undefined {
  const { request, response } = preflight;
  if (!isSuccess(response)) return { code: 'status', words: `OPTIONS gets HTTP ${preflight.response?.status}` };
  const unreadable = readFault(preflight, origin);
  if (unreadable) return unreadable;

  const listed = (name: string) => (response.headers[name] ?? '').split(',').map((item) => item.trim());
  const method = request.headers['access-control-request-method'] ?? '';
  const methods = [...SAFELISTED_METHODS, ...listed('access-control-allow-methods')];
  if (!methods.includes(method) && !methods.includes('*'))
    return { code: 'method', words: `Access-Control-Allow-Methods lacks ${method}` };

  const allowed = listed('access-control-allow-headers').map((name) => name.toLowerCase());
  const missing = allowed.includes('*') ? [] : requestedHeaders(preflight).filter((name) => !allowed.includes(name));
  return missing.length > 0
    ? { code: 'headers', words: `Access-Control-Allow-Headers lacks ${listOf(missing)}` }
    : undefined;
}

export function requestedHeaders({ request }: Exchange): string[] {
  return request.headers['access-control-request-headers']?.split(',') ?? [];
}

/** Why a page cannot make this request at all, if so, and the exchange that shows it. */
export function trialFault(
  { preflight, actual }: CorsTrial,
  origin: string,
): (CorsFault & { exchange: Exchange; isPreflight: boolean }) | undefined {
  const early = preflight && isServersOwn(preflight) && preflightFault(preflight, origin);
  if (early) return { ...early, words: `the preflight fails: ${early.words}`, exchange: preflight, isPreflight: true };
  const late = isServersOwn(actual) && readFault(actual, origin);
  return late
    ? { ...late, words: `the answer is unreadable: ${late.words}`, exchange: actual, isPreflight: false }
    : undefined;
}

/** The Fetch standard leaves Authorization out of the wildcard, though Chromium does not enforce that yet. */
export function leansOnWildcard(preflight: Exchange): boolean {
  const allowed = preflight.response?.headers['access-control-allow-headers'] ?? '';
  return (
    requestedHeaders(preflight).includes('authorization') && allowed.includes('*') && !/authorization/i.test(allowed)
  );
}
