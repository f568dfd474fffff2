import type { Binding } from '../card/interfaces.js';
import type { Fault, Validator } from '../json/faults.js';
import type { JsonObject } from '../json/values.js';
import type { Exchange, Failure, Request, Response } from '../net/exchange.js';

export interface Content {
  text?: string | undefined;
  data?: JsonObject | undefined;
}

export interface SendOperation {
  name: 'send' | 'stream';
  content: Content;
  contextId?: string;
  taskId?: string;
  historyLength?: number;
}

/** What we ask of an agent, in no particular dialect. Only `send` and `stream` run its code. */
export type Operation =
  | SendOperation
  | { name: 'getTask'; id: string; historyLength?: number }
  | { name: 'cancelTask' | 'subscribe' | 'getPushConfig'; id: string }
  | { name: 'listTasks'; contextId: string; pageSize?: number }
  | { name: 'extendedCard' }
  /** The send method with no message: shows whether the method exists. */
  | { name: 'emptySend' };

/** Where and how one interface is called. */
export interface Endpoint {
  url: string;
  tenant: string | undefined;
  /** The card's required extensions, which every request activates. */
  extensions: string[];
}

export type WireRequest = Pick<Request, 'method' | 'url' | 'body' | 'grpcMethod'> & {
  headers: Record<string, string>;
  /** The JSON-RPC id that the reply must repeat. */
  id?: number;
};

/** A response body out of its binding's envelope. */
export type Unwrapped =
  { error: AgentError } | { result: unknown; problems: string[]; quirks: string[]; envelope?: Departures['envelope'] };

/** How a reply departs from the spec, as data, since each client minds other things. */
export interface Departures {
  /** The JSON-RPC members that are wrong, as sent. */
  envelope?: { id?: unknown; jsonrpc?: unknown; error?: unknown } | undefined;
  /** `other`: there is a result, but it cannot be read as a task or a message. */
  shape: 'readable' | 'other' | 'absent';
  faults: Fault[];
  /** The status timestamp has no zone, or is no time at all. Only 1.0 forbids that. */
  hasLooseTimestamp?: boolean;
  /** The content fields of each part, without repeats: `text`, `text data`, or nothing. */
  partContents?: string[];
  /** In a stream: a task or message that is not the first event. */
  late?: 'task' | 'message';
}

/** One protocol version on one binding. 0.2 is called as 0.3. */
export interface Dialect {
  binding: Binding;
  version: '0.3' | '1.0';
  payload: Payload;
  /** The pointer of the result inside a response body. */
  resultPointer: string;
  /** The method or path as a person would look for it: `message/send`, `POST /message:send`. */
  label(operation: Operation['name']): string;
  request(operation: Operation, endpoint: Endpoint): WireRequest;
  /** Undefined when the body is not of this binding at all. */
  unwrap(json: unknown, response: Response, request: WireRequest): Unwrapped | undefined;
}

/** How messages and tasks are written, which several dialects share. */
export interface Payload {
  sendParams(operation: SendOperation): JsonObject;
  loadValidator(): Promise<{ validate: Validator }>;
  /** Brings a result into the shape that the schema describes, and says what was wrong with its outer shape. */
  frame(result: JsonObject, isBareTask: boolean): { value: JsonObject; problem?: string; quirk?: string };
  /** Whether every official client reads a reply in spite of this fault. */
  tolerates(fault: Fault): boolean;
  open(value: JsonObject): { type: Reply['type']; body: JsonObject };
}

export type ErrorName =
  | 'parse'
  | 'invalid-request'
  | 'no-method'
  | 'invalid-params'
  | 'internal'
  | 'task-not-found'
  | 'not-cancelable'
  | 'push-unsupported'
  | 'unsupported'
  | 'content-type'
  | 'invalid-agent-response'
  | 'no-extended-card'
  | 'extension-required'
  | 'version'
  | 'other';

export interface AgentError {
  /** What the server means, by its code, reason or words. */
  name: ErrorName;
  /** The JSON-RPC code, HTTP status or gRPC status, as sent. */
  code: number;
  /** From `google.rpc.ErrorInfo`. */
  reason: string | undefined;
  message: string;
  /** The error's further data, as JSON text. */
  data: string;
  /** On HTTP+JSON: the body is `{ error: { code, status } }`, as 1.0 asks. */
  isStatusShaped?: boolean;
}

export type TaskState =
  | 'submitted'
  | 'working'
  | 'input-required'
  | 'auth-required'
  | 'completed'
  | 'canceled'
  | 'failed'
  | 'rejected'
  | 'unknown';

/** A message, a task or a stream event, in no particular dialect. */
export interface Reply {
  type: 'message' | 'task' | 'statusUpdate' | 'artifactUpdate';
  taskId: string | undefined;
  contextId: string | undefined;
  state: TaskState | undefined;
  /** Everything that the agent said, with data parts as JSON. */
  text: string;
  /** What the status message says: the reason, when a task fails. */
  statusText: string;
  /** The metadata of the status message and the task, where extensions speak. */
  metadata: JsonObject;
  role: string | undefined;
  timestamp: string | undefined;
  historyLength: number;
  final: boolean | undefined;
  chunk: { artifactId: string; append: boolean; parts: number } | undefined;
}

export interface StreamTrace {
  events: number;
  firstEventMs: number | undefined;
  lastEventMs: number | undefined;
  taskId: string | undefined;
  /** No event has shown the task in a final state. */
  isTaskOpen: boolean;
  /** The last event that carried a state or was a message. */
  latest: Reply | undefined;
  /** The agent's turn is over: a final or interrupted state, or a message. */
  finished: boolean;
  error: AgentError | undefined;
  problems: string[];
  quirks: string[];
  /** Of the events, without repeats. */
  departures: Departures[];
  artifacts: number;
  textUpdates: number;
}

/** What an exchange means. `problems` stop an official client; `quirks` are off the spec, but clients cope. */
export type Outcome =
  | { kind: 'failed'; failure: Failure }
  | { kind: 'redirect'; location: string }
  | { kind: 'bot-wall'; vendor: string }
  | { kind: 'denied'; status: 401 | 403 }
  | { kind: 'payment'; body: unknown }
  | { kind: 'rate-limited' }
  | { kind: 'not-found' }
  | { kind: 'server-error' }
  | { kind: 'html' }
  | { kind: 'foreign' }
  | { kind: 'error'; error: AgentError }
  | { kind: 'invalid'; problems: string[]; reply?: Reply; departures?: Departures }
  | { kind: 'reply'; reply: Reply; quirks: string[]; departures: Departures }
  /** Of an operation that returns neither a task nor a message. */
  | { kind: 'result'; result: unknown }
  | { kind: 'stream'; trace: StreamTrace };

export interface Call {
  exchange: Exchange;
  outcome: Outcome;
}
