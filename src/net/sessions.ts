import { AGENTCORE_PATH } from './aws-scope.js';
import type { Headers, Request, Response } from './exchange.js';

const HEADER = 'x-amzn-bedrock-agentcore-runtime-session-id';

/** AgentCore starts a new container, which knows no task, for each request without a session. A scan keeps to one. */
export class Sessions {
  readonly #byOrigin = new Map<string, string>();

  headersFor(method: Request['method'], url: URL | null): Headers {
    const { origin = '', pathname = '' } = url ?? {};
    if (!this.#byOrigin.has(origin) && AGENTCORE_PATH.test(pathname)) this.#byOrigin.set(origin, crypto.randomUUID());
    const id = this.#byOrigin.get(origin);
    return id && method !== 'OPTIONS' ? { [HEADER]: id } : {};
  }

  /** Behind a gateway the path gives nothing away, but the answer names its session. That of a sent message has the task. */
  note({ url, message, events }: Request, response: Response | undefined): void {
    const id = response?.headers[HEADER];
    if (!id || !/^[\w-]{33,256}$/.test(id)) return;
    const { origin } = new URL(url);
    if (!this.#byOrigin.has(origin) || (message && !events)) this.#byOrigin.set(origin, id);
  }
}
