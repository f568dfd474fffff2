import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { SecureContext } from 'node:tls';
import { LIMITS } from '../limits.js';
import { bareHost, isAddress, portOf } from './address.js';
import { descriptors, isOutOfDescriptors } from './descriptors.js';
import { connectTimeout, dial } from './dial.js';
import type { Headers, TlsFacts } from './exchange.js';
import { NetworkError, toFailure } from './failure.js';
import { Forwarder } from './forwarder.js';
import type { AddressGuard } from './guard.js';
import { Pool } from './pool.js';
import { type Proxy, type ProxyVariables, proxyFor, proxyHeaders } from './proxy.js';
import { openHttpTunnel, proxyFailure } from './tunnel.js';

export interface Route {
  pool: Pool;
  path: string;
  headers: Headers;
  /** Where a proxy may answer in the server's place. */
  forwarder?: Forwarder;
}

interface TlsChoice {
  protocol: 'http/1.1' | 'h2';
  /** A context with the client certificate, where that may be shown. */
  identity?: SecureContext | undefined;
}

/** Shared, so that no scan pays for a stack trace. */
const SCAN_ENDED = new NetworkError('timeout', 'the scan has ended');

/** Descriptors that something else in the process holds come back without telling us. */
const DESCRIPTOR_RETRY_MS = 50;

let sharedContext: SecureContext | undefined;

function anonymousContext(): SecureContext {
  return (sharedContext ??= process.getBuiltinModule('node:tls').createSecureContext());
}

/** Every socket of one scan: each is opened here, past the guard, and closed with the scan. */
export class Connections {
  /** By origin. */
  readonly tls = new Map<string, TlsFacts>();
  readonly #pools = new Map<string, Pool>();
  readonly #sockets = new Set<Socket>();
  /** By origin, so that a dead first address costs its head start only once. */
  readonly #answeringAddress = new Map<string, string>();
  /** By origin, so that only the first connection pays for a whole handshake. */
  readonly #sessions = new Map<string, Buffer>();
  /** The origins whose TLS names a protocol (ALPN), as web servers and CDNs do and Python's own servers do not. */
  readonly #webServers = new Set<string>();
  readonly #ending = new AbortController();
  #forwarder: Forwarder | undefined;

  constructor(
    private readonly guard: AddressGuard,
    private readonly proxies: ProxyVariables,
  ) {
    setMaxListeners(0, this.#ending.signal);
  }

  async route(url: URL, identity: SecureContext | undefined): Promise<Route> {
    const path = url.pathname + url.search;
    const proxy = url.protocol === 'http:' && proxyFor(url, this.proxies);
    if (!proxy || proxy.socks) return { pool: this.#poolFor(url, identity), path, headers: { host: url.host } };
    await this.#checkBehindProxy(url);
    const forwarder = (this.#forwarder ??= new Forwarder(new Pool(() => this.#openProxy(proxy)), proxy));
    return { pool: forwarder.pool, path: url.origin + path, headers: proxyHeaders(proxy, url.host), forwarder };
  }

  /**
   * Does the handshakes of anonymous requests that are about to follow, and says whether it did. Only a web server has
   * idle connections to spare: uvicorn counts them against its limit, and would turn our message away.
   */
  openAhead(url: URL, count: number): boolean {
    if (descriptors.areScarce || !this.#webServers.has(url.origin)) return false;
    for (let opened = 0; opened < count; opened++) this.#poolFor(url, undefined).openAhead();
    return true;
  }

  async open(url: URL, choice: TlsChoice): Promise<Socket> {
    // Reading the root certificates takes 20 ms, which DNS and connecting can hide.
    if (url.protocol === 'https:' && !sharedContext) setImmediate(anonymousContext);
    const proxy = proxyFor(url, this.proxies);
    const socket = await (proxy ? this.#tunnel(proxy, url) : this.#dial(url, await this.guard.permitted(url)));
    return this.#secure(socket, url, choice);
  }

  close(): void {
    this.#ending.abort(SCAN_ENDED);
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The proxy resolves names itself; we refuse whatever we can already see to be out of reach. */
  async #checkBehindProxy(url: URL): Promise<void> {
    await this.guard.permitted(url).catch((error: unknown) => {
      if (toFailure(error).layer === 'guard') throw error;
    });
  }

  async #tunnel(proxy: Proxy, url: URL): Promise<Socket> {
    await this.#checkBehindProxy(url);
    const { socks } = proxy;
    const tooLate = (error: unknown) => proxyFailure(proxy, error);
    if (!socks) return withinConnectLimit(openHttpTunnel(await this.#openProxy(proxy), proxy, url), tooLate);
    const addresses = socks.resolvesNames ? [] : await this.guard.permitted(url);
    const host = addresses.find((address) => !address.includes(':')) ?? addresses[0] ?? bareHost(url);
    const { openSocksTunnel } = await import('./socks.js');
    const socket = await this.#openProxy(proxy);
    return withinConnectLimit(openSocksTunnel(socket, proxy, host, portOf(url)), tooLate);
  }

  async #openProxy(proxy: Proxy): Promise<Socket> {
    const { url } = proxy;
    try {
      const socket = await this.#dial(url, await this.guard.addressesOf(url));
      return await this.#secure(socket, url, { protocol: 'http/1.1' });
    } catch (error) {
      throw proxyFailure(proxy, error);
    }
  }

  #poolFor(url: URL, identity: SecureContext | undefined): Pool {
    const peer = peerOf(url, identity);
    const pool = this.#pools.get(peer) ?? new Pool(() => this.open(url, { protocol: 'http/1.1', identity }));
    this.#pools.set(peer, pool);
    return pool;
  }

  /** Waiting for a descriptor is no part of the time that a server has to accept. */
  async #dial(url: URL, addresses: string[]): Promise<Socket> {
    const giveBack = await descriptors.take(this.#ending.signal);
    const known = this.#answeringAddress.get(url.origin);
    const ordered = known ? [...new Set([known, ...addresses])] : addresses;
    try {
      const { socket, address } = await dial(ordered, portOf(url), this.#ending.signal);
      this.#answeringAddress.set(url.origin, address);
      return this.#keep(socket).once('close', giveBack);
    } catch (error) {
      if (isOutOfDescriptors(error)) descriptors.ranOut();
      giveBack();
      if (!isOutOfDescriptors(error)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, DESCRIPTOR_RETRY_MS));
    return this.#dial(url, addresses);
  }

  async #secure(socket: Socket, url: URL, { protocol, identity }: TlsChoice): Promise<Socket> {
    if (url.protocol !== 'https:') return socket;
    const tls = process.getBuiltinModule('node:tls');
    const host = bareHost(url);
    const peer = peerOf(url, identity);
    const secure = tls.connect({
      socket,
      host,
      ...(isAddress(host) ? {} : { servername: host }),
      ALPNProtocols: [protocol],
      secureContext: identity ?? anonymousContext(),
      session: this.#sessions.get(peer),
    });
    secure.on('session', (session) => secure.authorized && this.#sessions.set(peer, session));
    await withinConnectLimit(handshake(this.#keep(secure)));
    if (secure.alpnProtocol) this.#webServers.add(url.origin);
    if (!this.tls.has(url.origin)) {
      const { valid_from: validFrom, valid_to: validTo } = secure.getPeerCertificate();
      this.tls.set(url.origin, { version: secure.getProtocol() ?? 'TLS', validFrom, validTo });
    }
    return secure;
  }

  #keep<Kept extends Socket>(socket: Kept): Kept {
    this.#sockets.add(socket);
    if (this.#ending.signal.aborted) socket.destroy();
    return socket.once('close', () => this.#sockets.delete(socket));
  }
}

/** Neither a connection nor a TLS session that has shown the client certificate may serve an anonymous request. */
function peerOf(url: URL, identity: SecureContext | undefined): string {
  return `${url.origin} ${Boolean(identity)}`;
}

/** The error listener stays, so that an error before the socket's next owner takes over is not thrown. */
function handshake(socket: Socket): Promise<void> {
  return new Promise((resolve, reject) => socket.once('secureConnect', resolve).on('error', reject));
}

function withinConnectLimit<Result>(step: Promise<Result>, blame = (error: Error) => error): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(blame(connectTimeout())), LIMITS.connectMs).unref();
    step.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
