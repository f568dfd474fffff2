import { connect, isIP, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { SecureContext } from 'node:tls';
import { LIMITS } from '../limits.js';
import { duration } from '../text/phrases.js';
import { bareHost, isAddress, portOf } from './address.js';
import type { Headers, TlsFacts } from './exchange.js';
import { NetworkError, toFailure } from './failure.js';
import type { AddressGuard } from './guard.js';
import { openTunnel, type ProxyVariables, proxyFor, proxyHeaders } from './proxy.js';
import { Pool } from './undici.js';

export interface Route {
  pool: Pool;
  path: string;
  headers: Headers;
}

interface TlsChoice {
  protocol: 'http/1.1' | 'h2';
  /** A context with the client certificate, where that may be shown. */
  identity?: SecureContext | undefined;
}

/** Shared, because undici would otherwise capture a stack trace for each connection that it closes. */
const SCAN_ENDED = new NetworkError('timeout', 'the scan has ended');

let sharedContext: SecureContext | undefined;

function anonymousContext(): SecureContext {
  return (sharedContext ??= process.getBuiltinModule('node:tls').createSecureContext());
}

/** Every socket of one scan: each is opened here, past the guard, and closed with the scan. */
export class Connections {
  /** By origin. */
  readonly tls = new Map<string, TlsFacts>();
  readonly #pools = new Map<string, Pool>();
  readonly #sockets = new Set<Duplex>();
  #closed = false;

  constructor(
    private readonly guard: AddressGuard,
    private readonly proxies: ProxyVariables,
  ) {}

  async route(url: URL, identity: SecureContext | undefined): Promise<Route> {
    const path = url.pathname + url.search;
    const proxy = url.protocol === 'http:' && proxyFor(url, this.proxies);
    if (proxy) {
      // Many proxies tunnel only to port 443, so plain http is forwarded instead.
      await this.#checkBehindProxy(url);
      return { pool: this.#proxyPool(proxy), path: url.origin + path, headers: proxyHeaders(proxy, url) };
    }
    const open = () => this.open(url, { protocol: 'http/1.1', identity });
    return { pool: this.#pool(`${url.origin} ${Boolean(identity)}`, url, open), path, headers: {} };
  }

  open(url: URL, choice: TlsChoice): Promise<Duplex> {
    // Reading the root certificates takes 20 ms, which DNS and connecting can hide.
    if (url.protocol === 'https:' && !sharedContext) setImmediate(anonymousContext);
    return withinConnectLimit(async () => {
      const proxy = proxyFor(url, this.proxies);
      if (!proxy) return this.#secure(await this.#dial(url, await this.guard.permitted(url)), url, choice);
      await this.#checkBehindProxy(url);
      return this.#secure(this.#keep(await openTunnel(this.#proxyPool(proxy), proxy, url)), url, choice);
    });
  }

  close(): void {
    this.#closed = true;
    for (const pool of this.#pools.values()) pool.destroy(SCAN_ENDED, () => {});
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The proxy resolves names itself; we refuse whatever we can already see to be out of reach. */
  async #checkBehindProxy(url: URL): Promise<void> {
    await this.guard.permitted(url).catch((error: unknown) => {
      if (toFailure(error).layer === 'guard') throw error;
    });
  }

  #proxyPool(proxy: URL): Pool {
    return this.#pool('proxy ' + proxy.origin, proxy, () =>
      withinConnectLimit(async () => this.#secure(await this.#dial(proxy), proxy, { protocol: 'http/1.1' })).catch(
        (error: unknown) => {
          throw new NetworkError('proxy', `the proxy ${proxy.host} failed: ${toFailure(error).reason}`);
        },
      ),
    );
  }

  #pool(key: string, url: URL, open: () => Promise<Duplex>): Pool {
    const pool =
      this.#pools.get(key) ??
      new Pool(url.origin, {
        connect: (_options, done) => {
          open().then(
            (socket) => done(null, socket as Socket),
            (error: Error) => done(error, null),
          );
        },
        // Our own deadline covers both.
        headersTimeout: 0,
        bodyTimeout: 0,
        // A send is never retried, so it must not meet a connection that the server is about to drop.
        keepAliveTimeout: 1000,
      });
    this.#pools.set(key, pool);
    return pool;
  }

  #dial(url: URL, addresses?: string[]): Promise<Duplex> {
    if (this.#closed) throw SCAN_ENDED;
    const options = { port: portOf(url), noDelay: true };
    const socket =
      addresses && addresses.length > 1
        ? connect({
            ...options,
            host: bareHost(url),
            autoSelectFamily: true,
            lookup: (_host, _options, done) =>
              done(
                null,
                addresses.map((address) => ({ address, family: isIP(address) })),
              ),
          })
        : connect({ ...options, host: addresses?.[0] ?? bareHost(url) });
    return ready(this.#keep(socket), 'connect');
  }

  async #secure(socket: Duplex, url: URL, { protocol, identity }: TlsChoice): Promise<Duplex> {
    if (url.protocol !== 'https:') return socket;
    const tls = process.getBuiltinModule('node:tls');
    const host = bareHost(url);
    const secure = tls.connect({
      socket,
      host,
      ...(isAddress(host) ? {} : { servername: host }),
      ALPNProtocols: [protocol],
      secureContext: identity ?? anonymousContext(),
    });
    await ready(this.#keep(secure), 'secureConnect');
    if (!this.tls.has(url.origin)) {
      const { valid_from: validFrom, valid_to: validTo } = secure.getPeerCertificate();
      this.tls.set(url.origin, { version: secure.getProtocol() ?? 'TLS', validFrom, validTo });
    }
    return secure;
  }

  #keep<Kept extends Duplex>(socket: Kept): Kept {
    this.#sockets.add(socket);
    return socket.once('close', () => this.#sockets.delete(socket));
  }
}

/** The error listener stays, so that an error before the socket's next owner takes over is not thrown. */
function ready(socket: Duplex, event: string): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    socket.once(event, () => resolve(socket));
    socket.on('error', reject);
  });
}

function withinConnectLimit(open: () => Promise<Duplex>): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    const expire = () =>
      reject(new NetworkError('connect', `connecting timed out after ${duration(LIMITS.connectMs)}`));
    const timer = setTimeout(expire, LIMITS.connectMs).unref();
    open()
      .finally(() => clearTimeout(timer))
      .then(resolve, reject);
  });
}
