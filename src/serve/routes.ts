import { createHash } from 'node:crypto';
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { A2A_ERROR_CODE } from '@a2a-js/sdk/errors';
import { LEGACY_PLACE } from '../input/places.js';
import { CARD_PATH } from '../platforms/platform.js';
import type { Callers } from './callers.js';
import { agentCard } from './card.js';
import { BUSY, type ScanHandler } from './handler.js';
import { answerRpc, type RpcResponse, rpcError } from './json-rpc.js';
import type { ServeLimits } from './limits.js';
import type { RateLimit } from './rate-limit.js';
import type { Site } from './site.js';

export interface Service {
  site: Site;
  handler: ScanHandler;
  callers: Callers;
  rate: RateLimit;
  limits: ServeLimits;
  allowPrivate: boolean;
}

export interface Answer {
  status: number;
  headers: OutgoingHttpHeaders;
  body?: string;
}

const LEGACY_CARD_PATH = `/${LEGACY_PLACE}`;
const JSON_TYPE = /^application\/([\w.-]+\+)?json\s*(;|$)/i;

export const COMMON_HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'etag, retry-after',
  'x-content-type-options': 'nosniff',
};

const PREFLIGHT_HEADERS = {
  'access-control-allow-methods': 'GET, POST',
  'access-control-allow-headers': 'content-type, if-none-match, a2a-version, a2a-extensions, x-a2a-extensions',
  'access-control-max-age': '7200',
};

export async function route(request: IncomingMessage, hungUp: AbortSignal, service: Service): Promise<Answer> {
  const { prefix } = service.site;
  const [asked = ''] = (request.url ?? '').split('?');
  const path = `${asked}/`.startsWith(`${prefix}/`) ? asked.slice(prefix.length) || '/' : asked;
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const signpost = (status: number, headers?: OutgoingHttpHeaders): Answer => ({
    status,
    headers: { 'content-type': 'text/plain', ...headers },
    body: `This is an A2A agent. Its card is at ${prefix}${CARD_PATH}\n`,
  });

  if (method === 'OPTIONS') return { status: 204, headers: PREFLIGHT_HEADERS };
  if (path === '/')
    return method === 'POST' ? call(request, hungUp, service) : signpost(405, { allow: 'POST, OPTIONS' });
  if (path === LEGACY_CARD_PATH) return signpost(308, { location: prefix + CARD_PATH });
  if (path !== CARD_PATH) return signpost(404);
  return method === 'GET' ? card(request, service.site) : signpost(405, { allow: 'GET, HEAD, OPTIONS' });
}

function card(request: IncomingMessage, site: Site): Answer {
  const body = JSON.stringify(agentCard(site.endpointFor(request)), null, 2);
  const etag = `"${createHash('sha256').update(body).digest('base64url')}"`;
  const headers = { etag, 'cache-control': 'public, max-age=300' };
  if (request.headers['if-none-match']?.includes(etag)) return { status: 304, headers };
  return { status: 200, headers: { ...headers, 'content-type': 'application/json' }, body };
}

async function call(request: IncomingMessage, hungUp: AbortSignal, service: Service): Promise<Answer> {
  const { site, handler, callers, rate, limits, allowPrivate } = service;
  const caller = callers.of(request);
  const body = await readBody(request, limits.requestBytes);
  // Only now, so that requests which arrive together are held to what the earlier ones cost.
  const wait = rate.take(caller);
  if (wait > 0) {
    const message = `Too many requests from your address. Try again in ${wait} s.`;
    return json(429, rpcError(BUSY, message), { 'retry-after': String(wait) });
  }
  if (body === undefined) {
    const message = `The request is larger than ${limits.requestBytes / 1024} KiB.`;
    return json(413, rpcError(A2A_ERROR_CODE.INVALID_REQUEST, message));
  }
  if (!JSON_TYPE.test(request.headers['content-type'] ?? ''))
    return json(415, rpcError(A2A_ERROR_CODE.CONTENT_TYPE_NOT_SUPPORTED, 'Content-Type must be application/json.'));

  rate.chargeForTurn(caller);
  const response = await answerRpc(handler, {
    body,
    version: String(request.headers['a2a-version'] ?? ''),
    visit: { caller, hungUp, allowPrivate: allowPrivate && !site.mayComeFromPage(request) },
  });
  return response.error?.code === BUSY ? json(429, response, { 'retry-after': '1' }) : json(200, response);
}

/** Nothing past the limit is kept. The rest is drained, so that a caller who is still sending gets the refusal. */
async function readBody(request: IncomingMessage, mostBytes: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > mostBytes) break;
    chunks.push(chunk);
  }
  request.resume();
  return bytes > mostBytes ? undefined : new TextDecoder().decode(Buffer.concat(chunks));
}

function json(status: number, response: RpcResponse, headers?: OutgoingHttpHeaders): Answer {
  return {
    status,
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers },
    body: JSON.stringify(response),
  };
}
