import type { DescMethod } from '@bufbuild/protobuf';
import type { AwsLogin } from './aws-scope.js';
import { meantStatus } from './host-statuses.js';

export type Headers = Record<string, string>;

export const CREDENTIAL_HEADER = /auth|token|secret|key|pass|cookie|sess|cred|sig/i;

/** How one secret travels. */
export interface Credential {
  in: 'header' | 'query';
  name: string;
  value: string;
  /** Stands for `value` in every output: plain text, then a shell expression of our own for the secret. */
  shown: { text: string; variable?: string };
  /** In place of a value, these keys sign the request. */
  aws?: AwsLogin;
}

export interface ShownCredential extends Omit<Credential, 'value' | 'aws'> {
  /** `REGION:SERVICE`, for a signature. */
  awsScope?: string;
}

export interface EventSink {
  /** Takes an event's data and its time. Once the stream should be over, it says how long to wait for the end. */
  take(data: string, ms: number): number | undefined;
  /** A line that is no field of an event. */
  stray(line: string): void;
  /** The data of an event that the stream's end cut short. */
  leftOver(data: string): void;
}

export interface Request {
  /** What the request is for, as the exchange log shows it. */
  purpose: string;
  method: 'GET' | 'POST' | 'OPTIONS';
  url: string;
  headers?: Headers;
  body?: string | undefined;
  maxBytes: number;
  /** `side`: a few seconds at most. `last`: a moment, even past the deadline. Default: until the deadline. */
  patience?: 'side' | 'last' | undefined;
  /** Absent for an anonymous request. When present, even empty, the client certificate goes along too. */
  credentials?: Credential[] | undefined;
  /** It runs the agent, so only its sender may decide to repeat it. `again` goes ahead of all that waits. */
  message?: 'first' | 'again' | undefined;
  /** It waits until the origin has had no request for this long. */
  quietMs?: number | undefined;
  /** It is meant to run beside a request that hangs, so it never waits for its turn. */
  isUrgent?: boolean | undefined;
  /** Hangs up, as if the time for it had run out. */
  signal?: AbortSignal | undefined;
  /** Takes the response, if that is a stream. */
  events?: EventSink | undefined;
  /** Makes it a gRPC call, whose messages travel as protobuf and are handed over as ProtoJSON. */
  grpcMethod?: () => Promise<DescMethod>;
}

export interface Response {
  status: number;
  headers: Headers;
  /** The start of the body, as text. */
  preview: string;
  /** Decoding drops it, but not every client does. */
  hasByteOrderMark?: boolean;
  grpcStatus?: { code: number; message: string };
}

export type FailureLayer =
  | 'target'
  | 'dns'
  | 'guard'
  | 'proxy'
  | 'connect'
  | 'tls'
  | 'certificate'
  | 'client-certificate'
  | 'http'
  | 'redirect'
  | 'timeout'
  | 'too-large';

export interface Failure {
  layer: FailureLayer;
  /** A clause that can follow a colon: "the connection was refused". */
  reason: string;
}

export interface TlsFacts {
  version: string;
  validFrom: string;
  validTo: string;
}

/** One request and what came of it. A body that broke off leaves both a response and a failure. */
export interface Exchange {
  request: Pick<Request, 'purpose' | 'method' | 'url' | 'body'> & {
    headers: Headers;
    isGrpc: boolean;
    isMessage: boolean;
  };
  credentials: 'none' | 'sent' | 'withheld-origin' | 'withheld-http';
  shownCredentials: ShownCredential[];
  response?: Response | undefined;
  failure?: Failure | undefined;
  startMs: number;
  ms: number;
  /** The longest wait for a next byte, which is what clients time out on. */
  longestSilenceMs: number;
  /** The first try, if that failed in a way that passed. */
  earlier?: Exchange | undefined;
}

/** The body stands apart, so that evidence can keep the exchange and let the bytes go. */
export interface Fetched {
  exchange: Exchange;
  body: Uint8Array;
}

/** It tries the server on a header about the connection itself, so no other request meets that connection afterwards. */
export function isAboutConnection({ headers = {} }: Request): boolean {
  return 'upgrade' in headers || 'transfer-encoding' in headers;
}

export function isSuccess(response: Response | undefined): response is Response {
  return response !== undefined && response.status >= 200 && response.status < 300;
}

export function mediaType(response: Response | undefined): string {
  return response?.headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
}

export function isJsonType(type: string): boolean {
  return type === 'application/json' || type.endsWith('+json');
}

export function redirectTarget({ request, response }: Exchange): string | undefined {
  const location = response?.headers.location;
  if (!location || ![301, 302, 303, 307, 308].includes(response.status)) return undefined;
  return URL.parse(location, request.url)?.href;
}

/** The gRPC statuses that say what an HTTP status would. */
const HTTP_STATUS_OF_GRPC: Record<number, number> = { 7: 403, 8: 429, 14: 503, 16: 401 };

export function statusOf({ response }: Exchange): number {
  return HTTP_STATUS_OF_GRPC[response?.grpcStatus?.code ?? 0] ?? (response ? meantStatus(response) : 0);
}

/** The server asks us to come back, and has not taken the request. */
export function isTurnedAway(exchange: Exchange): boolean {
  return [429, 503].includes(statusOf(exchange));
}

/** It failed in a way that may pass, or that our other requests may have caused. */
export function mayPass(exchange: Exchange): boolean {
  const { response, failure } = exchange;
  return (
    [429, 502, 503, 504].includes(statusOf(exchange)) || (failure?.layer === 'http' && (response?.status ?? 200) < 300)
  );
}

/** There is an answer, and it is no rate limit or gateway's error, which say nothing of the server itself. */
export function isServersOwn(exchange: Exchange | undefined): boolean {
  return exchange?.response !== undefined && !mayPass(exchange);
}

export function retryAfterMs(response: Response | undefined): number | undefined {
  const value = response?.headers['retry-after'];
  if (!value || ![429, 503].includes(response.status)) return undefined;
  const ms = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

const UTF8 = new TextDecoder();

export function bodyText(body: Uint8Array): string {
  return UTF8.decode(body);
}
