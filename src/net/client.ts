import type { SecureContext } from 'node:tls';
import { VERSION } from '../generated/version.js';
import { LIMITS } from '../limits.js';
import { secretQueryValues } from '../text/secrets.js';
import { attach } from './attach.js';
import { botWall } from './bot-wall.js';
import { Connections } from './connections.js';
import {
  type Exchange,
  type Fetched,
  type Headers,
  isAboutConnection,
  mayPass,
  type Request,
  redirectTarget,
  retryAfterMs,
  statusOf,
} from './exchange.js';
import { NetworkError, toFailure } from './failure.js';
import { AddressGuard, type GuardPolicy, type Lookup, systemLookup } from './guard.js';
import { sendHttp } from './http.js';
import { Lanes } from './lanes.js';
import { Pace } from './pace.js';
import type { ProxyVariables } from './proxy.js';
import { Sessions } from './sessions.js';
import { Transfer } from './transfer.js';

export interface NetworkPolicy extends Omit<GuardPolicy, 'lookup'> {
  lookup?: Lookup | undefined;
  timeoutMs: number;
  /** The only origins that credentials go to. */
  trustedOrigins: string[];
  /** Trusted too, but not the rest of its origin, which a login provider shares among its customers. */
  tokenUrl?: string | undefined;
  clientCertificate?: SecureContext | undefined;
  /** Keys in the query of a URL that the user typed. A request that has one is signed in. */
  queryKeys: string[];
  /** Scans of one origin keep one pace. */
  origin: string;
  /** For sweeps of other people's servers: side requests share a few connections. */
  isGentle: boolean;
  proxies: ProxyVariables;
  /** Told each time that the server keeps the scan waiting, and there is time for other work. */
  onKeptWaiting?: (() => void) | undefined;
}

/** The pause before each further try. Together the first three outlast a limit of one request a second. */
const PAUSES_MS = [100, 400, 1000, 2000, 4000];
/** The longer pauses are only for a request that matters, to a server that asks for patience. */
const USUAL_RETRIES = 3;

/** The network as one scan sees it: one deadline, one guard, one log. A failure is a value; only a fault of our own throws. */
export class Client {
  readonly log: Exchange[] = [];
  /** The origins that have a task of ours which we could not cancel. */
  readonly leftRunning = new Set<string>();
  readonly guard: AddressGuard;
  readonly connections: Connections;
  readonly #startedAt = performance.now();
  readonly #running = new Set<Transfer>();
  readonly #sleepers = new Set<() => void>();
  /** Places that failed for good, and are not asked twice again. */
  readonly #down = new Set<string>();
  readonly #lanes: Lanes;
  readonly #pace: Pace;
  readonly #sessions = new Sessions();
  #onSent: (() => void) | undefined;
  #deadline: number;
  #closed = false;

  constructor(private readonly policy: NetworkPolicy) {
    this.guard = new AddressGuard({ ...policy, lookup: (host) => this.#lookUp(host) });
    this.connections = new Connections(this.guard, policy.proxies);
    this.#lanes = new Lanes(policy.isGentle, policy.onKeptWaiting);
    this.#deadline = this.#startedAt + policy.timeoutMs;
    this.#pace = Pace.join(policy.origin);
  }

  get remainingMs(): number {
    return Math.max(0, this.#deadline - performance.now());
  }

  /** Whether what we wait for is our own pause, and not the server. */
  get isPausing(): boolean {
    return this.#pace.isPausing && this.remainingMs > 0;
  }

  /** A request that runs no agent code is tried again, alone, before a failure that may pass counts. */
  async send(request: Request): Promise<Fetched> {
    const first = await this.#sendInTurn(request, 0);
    let fetched = first;
    for (let retries = 0; !request.message && request.patience !== 'last' && mayPass(fetched.exchange); retries++) {
      const { exchange } = fetched;
      // A server that hangs up on such a request has answered it.
      if (isAboutConnection(request) && !exchange.response) break;
      const isPatient = asksForPatience(exchange) && request.patience !== 'side';
      const pauseMs = isPatient || retries < USUAL_RETRIES ? PAUSES_MS[retries] : undefined;
      if (pauseMs === undefined) this.giveUpOn(request.url);
      if (pauseMs === undefined || !this.backOff(exchange, pauseMs, request.patience)) break;
      fetched = await this.#sendInTurn(request, retries + 1);
      fetched.exchange.earlier = first.exchange;
    }
    return fetched;
  }

  /**
   * Goes one request at a time from now on, after the pause that the server asks for, or else `pauseMs`.
   * False when trying the exchange again would be of no use, or would not fit the time that is left.
   */
  backOff({ request, response }: Exchange, pauseMs: number, patience?: Request['patience']): boolean {
    if (this.#down.has(placeOf(request.url)) || (response && botWall(response))) return false;
    const waitMs = retryAfterMs(response) ?? pauseMs;
    const fits = waitMs < this.#timeFor(patience);
    this.#pace.slowDown(fits ? waitMs : 0);
    return fits;
  }

  giveUpOn(url: string): void {
    this.#down.add(placeOf(url));
  }

  /** Resolves when the next request is on its way, or has failed. What waits for it cannot get ahead of it. */
  nextSent(): Promise<void> {
    return new Promise((resolve) => (this.#onSent = resolve));
  }

  /** Starts the deadline anew, for work that has one of its own. A scan that was stopped stays so. */
  renewDeadline(leastMs = 0): void {
    if (this.#deadline > 0) this.#deadline = performance.now() + Math.max(leastMs, this.policy.timeoutMs);
  }

  async #sendInTurn(request: Request, retries: number): Promise<Fetched> {
    const lane = this.#lanes.enter(request);
    if (lane) await lane;
    const isPaced = !request.isUrgent && request.patience !== 'last';
    const ticket = isPaced ? this.#pace.enter(importanceOf(request) * 10 + retries, request.quietMs) : undefined;
    try {
      // A request that hangs must not use up the time of those behind it.
      const { pauseMs } = this.#pace;
      if (ticket?.turn) await this.within(ticket.turn, pauseMs + (this.remainingMs - pauseMs) / 2);
      return await this.#sendOnce(request);
    } finally {
      ticket?.leave();
      this.#lanes.leave(request);
    }
  }

  async #sendOnce(request: Request): Promise<Fetched> {
    const startedAt = performance.now();
    const url = URL.parse(request.url);
    const exchange: Exchange = {
      request: {
        purpose: request.purpose,
        method: request.method,
        url: request.url,
        headers: { ...this.#sessions.headersFor(request.method, url), ...request.headers },
        body: request.body,
        isGrpc: Boolean(request.grpcMethod),
        isMessage: Boolean(request.message),
      },
      credentials: this.#hasQueryKey(request.url) ? 'sent' : 'none',
      shownCredentials: [],
      startMs: startedAt - this.#startedAt,
      ms: 0,
      longestSilenceMs: 0,
    };
    this.log.push(exchange);

    const timeoutMs = this.#timeFor(request.patience);
    const onSent = this.#onSent;
    const transfer = new Transfer(request, timeoutMs, () => {
      if (!this.#closed) this.#lanes.noteProgress();
      onSent?.();
    });
    this.#running.add(transfer);
    if (timeoutMs === 0) transfer.fail(new NetworkError('timeout', 'timed out: the deadline had passed'));
    else this.#start(request, url, exchange, transfer).catch((error: unknown) => transfer.fail(error));
    const { body, response, failure, longestSilenceMs } = await transfer.result.finally(() =>
      this.#running.delete(transfer),
    );
    this.#sessions.note(request, response);
    return {
      exchange: Object.assign(exchange, { response, failure, longestSilenceMs, ms: performance.now() - startedAt }),
      body,
    };
  }

  /** A GET that follows redirects. Credentials stop at the first hop to another origin. */
  async follow(request: Request, hops = 0): Promise<Fetched> {
    const fetched = await this.send(request);
    const url = redirectTarget(fetched.exchange);
    if (!url) return fetched;
    if (hops === LIMITS.redirects) {
      const reason = `it redirects in a loop, or more than ${LIMITS.redirects} times`;
      fetched.exchange.failure = { layer: 'redirect', reason };
      return fetched;
    }
    const staysHome = new URL(url).origin === new URL(request.url).origin;
    return this.follow({ ...request, url, credentials: staysHome ? request.credentials : undefined }, hops + 1);
  }

  /** A bare gRPC `host:port` does not say whether it wants TLS; a handshake does, and sends no message. */
  async speaksTls(url: URL): Promise<boolean> {
    const handshake = this.connections.open(url, { protocol: 'h2' }).then(
      (socket) => Boolean(socket.destroy()),
      (error: unknown) => toFailure(error).layer.endsWith('certificate'),
    );
    return (await this.within(handshake, LIMITS.sideRequestMs)) ?? false;
  }

  /** Whether credentials may go to a URL, or why not. */
  async credentialScope(url: URL): Promise<Exclude<Exchange['credentials'], 'none'>> {
    const { trustedOrigins, tokenUrl } = this.policy;
    if (!trustedOrigins.includes(url.origin) && url.href !== tokenUrl) return 'withheld-origin';
    return url.protocol === 'https:' || (await this.guard.isLocal(url)) ? 'sent' : 'withheld-http';
  }

  /** The result of `work`, or undefined if `ms` or the deadline comes first. */
  within<Result>(work: Promise<Result> | undefined, ms: number): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const finish = (result?: Result) => {
        clearTimeout(timer);
        this.#sleepers.delete(finish);
        resolve(result);
      };
      const timer = setTimeout(finish, Math.min(ms, this.remainingMs));
      this.#sleepers.add(finish);
      work?.then(finish, (error: Error) => {
        reject(error);
        finish();
      });
    });
  }

  async sleep(ms: number): Promise<void> {
    await this.within(undefined, ms);
  }

  /** Brings the deadline forward to now. Last requests, which cancel our tasks, still go out. */
  expire(): void {
    this.#deadline = 0;
    for (const transfer of this.#running) {
      if (this.#closed || transfer.request.patience !== 'last')
        transfer.fail(new NetworkError('timeout', 'the scan no longer needed it'));
    }
    for (const wake of this.#sleepers) wake();
  }

  close(): void {
    this.#closed = true;
    this.expire();
    this.#lanes.stopWatching();
    this.connections.close();
    this.#pace.release();
  }

  /** The keys are decoded, and a URL may spell one in any way. */
  #hasQueryKey(url: string): boolean {
    return this.policy.queryKeys.some((key) => [url, ...secretQueryValues(url)].some((text) => text.includes(key)));
  }

  async #lookUp(host: string): Promise<string[]> {
    const addresses = await this.within((this.policy.lookup ?? systemLookup)(host), LIMITS.connectMs);
    if (!addresses) throw new NetworkError('dns', 'the DNS lookup timed out');
    return addresses;
  }

  #timeFor(patience: Request['patience']): number {
    if (patience === 'last' && !this.#closed) return LIMITS.graceMs;
    return Math.ceil(patience === 'side' ? Math.min(LIMITS.sideRequestMs, this.remainingMs) : this.remainingMs);
  }

  async #start(request: Request, url: URL | null, exchange: Exchange, transfer: Transfer): Promise<void> {
    if (!url || !/^https?:$/.test(url.protocol)) throw new NetworkError('guard', 'it is not an http or https URL');
    const headers: Headers = {
      'user-agent': `a2a-scan/${VERSION}`,
      // Every client asks for it, and a compressing proxy may treat a stream differently.
      ...(!request.grpcMethod && { 'accept-encoding': 'gzip, deflate' }),
      ...exchange.request.headers,
    };

    const { credentials } = request;
    if (credentials && (credentials.length > 0 || this.policy.clientCertificate)) {
      exchange.credentials = await this.credentialScope(url);
      if (exchange.credentials === 'sent')
        exchange.shownCredentials = await attach(credentials, { ...request, url, headers });
    }
    const identity = exchange.credentials === 'sent' ? this.policy.clientCertificate : undefined;

    if (request.grpcMethod) {
      const [{ sendGrpc }, method, socket] = await Promise.all([
        import('./grpc.js'),
        request.grpcMethod(),
        this.connections.open(url, { protocol: 'h2', identity }),
      ]);
      if (!transfer.ended) await sendGrpc(socket, method, request, headers, transfer);
    } else {
      const route = await this.connections.route(url, identity);
      if (!transfer.ended) await sendHttp(route, request, headers, transfer);
    }
  }
}

/** A message has one more try, and that of the send decides the verdict. */
function importanceOf({ message, events, patience }: Request): number {
  if (message === 'again') return events ? 2 : 3;
  return patience === 'side' ? 0 : 1;
}

/** A rate limit, or the 409 of a host whose container is still starting. */
function asksForPatience(exchange: Exchange): boolean {
  return statusOf(exchange) === 429 || exchange.response?.status === 409;
}

function placeOf(url: string): string {
  return url.replace(/\?.*/s, '');
}
