import type { IncomingMessage } from 'node:http';
import { type AddressInfo, isIP, isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';
import { addressKind, bareHost, hostKind } from '../net/address.js';
import { UsageError } from '../usage-error.js';

export function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname)
    throw new UsageError('--public-url takes an http or https URL with no login, query or fragment.');
  if (isWildcard(url)) throw new UsageError('--public-url must be an address that callers can reach, not a wildcard.');
  return url;
}

/** The addresses that the server goes by. */
export class Site {
  /** Where this machine reaches the server. */
  readonly localUrl: URL;
  /** The path of the public URL, which a proxy may or may not strip. */
  readonly prefix: string;
  readonly #isOnAllAddresses: boolean;

  constructor(
    { address, port }: AddressInfo,
    private readonly publicUrl: URL | undefined,
  ) {
    this.#isOnAllAddresses = addressKind(address) === 'wildcard';
    this.localUrl = urlOf(this.#isOnAllAddresses ? '127.0.0.1' : address, port);
    this.prefix = publicUrl?.pathname.replace(/\/$/, '') ?? '';
  }

  /** The URL for the card. A server on all addresses has no one name, so it gives the one that the caller used. */
  endpointFor(request: IncomingMessage): string {
    if (this.publicUrl || !this.#isOnAllAddresses) return (this.publicUrl ?? this.localUrl).href;
    const asked = askedUrl(request);
    const { localAddress = '127.0.0.1', localPort = 80 } = request.socket;
    return asked && !isWildcard(asked) ? `${asked.origin}/` : urlOf(localAddress, localPort).href;
  }

  /**
   * Whether a web page may have sent this. Any site that the operator visits can call us: across origins, which puts
   * an Origin on the request, or by pointing a name of its own at this machine, which puts that name in Host.
   */
  mayComeFromPage(request: IncomingMessage): boolean {
    const asked = askedUrl(request);
    if (request.headers.origin !== undefined || !asked) return true;
    const host = bareHost(asked);
    return !isIP(host) && hostKind(host) === 'public' && asked.hostname !== this.publicUrl?.hostname;
  }
}

function askedUrl({ headers }: IncomingMessage): URL | null {
  return URL.parse(`http://${headers.host ?? ''}`);
}

function isWildcard(url: URL): boolean {
  return hostKind(bareHost(url)) === 'wildcard';
}

function urlOf(address: string, port: number): URL {
  // A URL can hold no zone, and an IPv4 caller of an IPv6 socket knows us by the IPv4 address.
  const host = ipaddr.process(address.replace(/%.*/, '')).toString();
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`);
}
