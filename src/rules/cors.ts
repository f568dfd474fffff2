import type { CorsTrial } from '../gather/evidence.js';
import { type Exchange, isSuccess } from '../net/exchange.js';
import { listOf, quote } from '../text/phrases.js';

// The Fetch standard's CORS check and preflight, for a request without cookies.

const SAFELISTED_METHODS = ['GET', 'HEAD', 'POST'];

/** Why a page on `origin` may not read a response, if so. */
export function readProblem({ response }: Exchange, origin: string): string | undefined {
  const allowed = response?.headers['access-control-allow-origin'];
  if (allowed === '*' || allowed === origin) return undefined;
  if (allowed === undefined) return 'it has no Access-Control-Allow-Origin';
  return allowed.includes(',')
    ? `Access-Control-Allow-Origin has several values, ${quote(allowed, 80)}`
    : `Access-Control-Allow-Origin is ${quote(allowed, 80)}`;
}

function preflightProblem(preflight: Exchange, origin: string): string | undefined {
  const { request, response } = preflight;
  if (!isSuccess(response)) return `OPTIONS gets HTTP ${preflight.response?.status}`;
  const unreadable = readProblem(preflight, origin);
  if (unreadable) return unreadable;

  const listed = (name: string) => (response.headers[name] ?? '').split(',').map((item) => item.trim());
  const method = request.headers['access-control-request-method'] ?? '';
  const methods = [...SAFELISTED_METHODS, ...listed('access-control-allow-methods')];
  if (!methods.includes(method) && !methods.includes('*')) return `Access-Control-Allow-Methods lacks ${method}`;

  const allowed = listed('access-control-allow-headers').map((name) => name.toLowerCase());
  const missing = allowed.includes('*') ? [] : requestedHeaders(preflight).filter((name) => !allowed.includes(name));
  return missing.length > 0 ? `Access-Control-Allow-Headers lacks ${listOf(missing)}` : undefined;
}

export function requestedHeaders({ request }: Exchange): string[] {
  return request.headers['access-control-request-headers']?.split(',') ?? [];
}

/** Why a page cannot make this request at all, if so, and the exchange that shows it. */
export function trialProblem(
  { preflight, actual }: CorsTrial,
  origin: string,
): { problem: string; exchange: Exchange } | undefined {
  const early = preflight?.response && preflightProblem(preflight, origin);
  if (early) return { problem: `the preflight fails: ${early}`, exchange: preflight };
  const late = actual.response && readProblem(actual, origin);
  return late ? { problem: `the answer is unreadable: ${late}`, exchange: actual } : undefined;
}

/** The Fetch standard leaves Authorization out of the wildcard, though Chromium does not enforce that yet. */
export function leansOnWildcard(preflight: Exchange): boolean {
  const allowed = preflight.response?.headers['access-control-allow-headers'] ?? '';
  return (
    requestedHeaders(preflight).includes('authorization') && allowed.includes('*') && !/authorization/i.test(allowed)
  );
}
