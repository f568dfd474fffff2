import { LIMITS } from '../limits.js';
import type { Client } from '../net/client.js';
import type { Credential, Request } from '../net/exchange.js';
import { classify } from '../protocol/classify.js';
import { StreamReader } from '../protocol/stream.js';
import type { Call, Dialect, Endpoint, Operation, WireRequest } from '../protocol/types.js';

export interface CallOptions {
  purpose: string;
  patience?: Request['patience'];
  /** Added to the dialect's own. */
  headers?: Record<string, string>;
}

/** Makes calls to one endpoint, in one dialect, as one identity. */
export class Caller {
  constructor(
    readonly client: Client,
    readonly dialect: Dialect,
    readonly endpoint: Endpoint,
    readonly credentials: Credential[] | undefined,
  ) {}

  /** The same caller at another URL or in another dialect. */
  with({ url = this.endpoint.url, dialect = this.dialect }: { url?: string; dialect?: Dialect }): Caller {
    return new Caller(this.client, dialect, { ...this.endpoint, url }, this.credentials);
  }

  get anonymous(): Caller {
    return new Caller(this.client, this.dialect, this.endpoint, undefined);
  }

  call(operation: Operation, options: CallOptions): Promise<Call> {
    return this.send(this.dialect.request(operation, this.endpoint), options, operation.name);
  }

  /** Looks up a task that cannot exist, which runs no agent code. */
  ping(options: CallOptions): Promise<Call> {
    return this.call({ name: 'getTask', id: crypto.randomUUID() }, options);
  }

  /** For requests that no operation describes. */
  async send(request: WireRequest, options: CallOptions, operation?: Operation['name']): Promise<Call> {
    const { dialect } = this;
    const { validate } = await dialect.payload.loadValidator();
    const isStream = operation === 'stream' || operation === 'subscribe';
    const reader = isStream ? new StreamReader(dialect, validate, request) : undefined;
    const fetched = await this.client.send({
      ...request,
      ...options,
      headers: { ...request.headers, ...options.headers },
      maxBytes: options.patience === 'side' ? LIMITS.cardBytes : LIMITS.replyBytes,
      credentials: this.credentials,
      repeatable: operation === 'getTask',
      onEvent: reader && ((data) => reader.take(data)),
    });
    const outcome = classify({ dialect, validate, operation, request, trace: reader?.trace }, fetched);
    return { exchange: fetched.exchange, outcome };
  }
}
