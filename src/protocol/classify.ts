import type { Validator } from '../json/faults.js';
import { parseJson } from '../json/parse.js';
import { botWall } from '../net/bot-wall.js';
import {
  bodyText,
  type Fetched,
  isJsonType,
  isSuccess,
  mediaType,
  type Response,
  redirectTarget,
} from '../net/exchange.js';
import { looksLikeHtml } from '../text/html.js';
import { HTTP_STATUS_OF_GRPC } from './grpc.js';
import { readReply } from './reply.js';
import type { AgentError, Dialect, Operation, Outcome, StreamTrace, WireRequest } from './types.js';

export interface Question {
  dialect: Dialect;
  validate: Validator;
  /** Undefined for a request outside the protocol. */
  operation: Operation['name'] | undefined;
  request: WireRequest;
  trace: StreamTrace | undefined;
}

/** Decides, once, what an exchange means. The status decides before the body. */
export function classify(question: Question, { exchange, body }: Fetched): Outcome {
  const { response, failure } = exchange;
  const { trace } = question;
  if (trace && (trace.events > 0 || (isSuccess(response) && mediaType(response) === 'text/event-stream'))) {
    const ending = response?.grpcStatus && question.dialect.unwrap(undefined, response, question.request);
    if (ending && 'error' in ending && !trace.finished) trace.error = ending.error;
    return { kind: 'stream', trace };
  }
  if (!response) return { kind: 'failed', failure: failure ?? { layer: 'http', reason: 'there was no answer' } };

  const location = redirectTarget(exchange);
  if (location) return { kind: 'redirect', location };
  const vendor = botWall(response);
  if (vendor) return { kind: 'bot-wall', vendor };
  const status = HTTP_STATUS_OF_GRPC[response.grpcStatus?.code ?? 0] ?? response.status;
  if (status === 401 || status === 403) return { kind: 'denied', status };
  if (status === 429) return { kind: 'rate-limited' };
  if (failure && isSuccess(response) && !looksLikeHtml(response.preview)) {
    return failure.layer === 'too-large'
      ? { kind: 'invalid', problems: [`it ${failure.reason}`] }
      : { kind: 'failed', failure };
  }

  const parsed = parseJson(bodyText(body));
  const json = parsed.kind === 'json' ? parsed.value : undefined;
  // Vercel's way to say that a deployment is switched off.
  if (status === 402 && response.headers['x-vercel-error']) return { kind: 'server-error' };
  if (status === 402) return { kind: 'payment', body: json };
  const unwrapped = question.dialect.unwrap(json, response, question.request);
  if (unwrapped && 'error' in unwrapped && !isRoutingError(unwrapped.error, status)) return fromError(unwrapped.error);
  if (status === 404 || status === 405 || status === 410) return { kind: 'not-found' };
  if (status >= 500) return { kind: 'server-error' };
  if (!isSuccess(response)) return { kind: 'foreign' };
  if (looksLikeHtml(response.preview)) return { kind: 'html' };
  if (parsed.kind === 'too-large') return { kind: 'invalid', problems: [`it ${parsed.limit}`] };
  if (parsed.kind === 'malformed' && /^\s*\{[^]*["'](jsonrpc|task|messageId)["']/.test(response.preview) && !trace) {
    return { kind: 'invalid', problems: ['it is not valid JSON'] };
  }
  return unwrapped && 'result' in unwrapped ? fromResult(question, unwrapped, response) : { kind: 'foreign' };
}

/** Routers and gateways answer in JSON too; only an error that A2A knows outranks their status. */
function isRoutingError(error: AgentError, status: number): boolean {
  return error.name === 'other' && (status === 404 || status === 405 || status >= 502);
}

function fromError(error: AgentError): Outcome {
  // Hand-written servers refuse a login with HTTP 200 and a code of their choice, often one that A2A has taken.
  const asksForLogin = /^(unauthori[sz]ed|unauthenticated|authentication (is )?required)\b/i.test(error.message);
  if (error.name === 'other' && /^(rate limit|too many requests)/i.test(error.message)) return { kind: 'rate-limited' };
  return asksForLogin && error.name !== 'internal' ? { kind: 'denied', status: 401 } : { kind: 'error', error };
}

function fromResult(
  { dialect, validate, operation }: Question,
  unwrapped: Parameters<typeof readReply>[2],
  response: Response,
): Outcome {
  const isBareTask = operation === 'getTask' || operation === 'cancelTask';
  if (!isBareTask && operation !== 'send' && operation !== 'stream' && operation !== 'emptySend')
    return { kind: 'result', result: unwrapped.result };

  const outcome = readReply(dialect, validate, unwrapped, isBareTask);
  if (outcome.kind === 'invalid') return outcome;
  const { type } = outcome.reply;
  if (type !== 'task' && (isBareTask || type !== 'message')) {
    const problems = [`it is a ${type}, not a task${isBareTask ? '' : ' or a message'}`];
    return { kind: 'invalid', problems, departures: { ...outcome.departures, shape: 'other' } };
  }
  if (dialect.binding !== 'GRPC' && !isJsonType(mediaType(response))) {
    outcome.quirks.push(`its Content-Type is ${mediaType(response) || 'missing'}, not JSON`);
  }
  return outcome;
}
