import dns from 'node:dns';
import { Resolver } from 'node:dns/promises';
import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '../limits.js';
import { hostKind } from './address.js';
import { NetworkError } from './failure.js';
import { type Lookup, systemLookup } from './guard.js';

const HOSTS_FILE =
  process.platform === 'win32' ? `${process.env.SystemRoot}\\System32\\drivers\\etc\\hosts` : '/etc/hosts';

/** Less than the limit for connecting, so that the report blames DNS. */
const LOOKUP_MS = LIMITS.connectMs - 1000;
/** Some name servers never answer a question about IPv6. */
const IPV6_GRACE_MS = 50;
const TRIES = { timeout: 5000, tries: 2 };

/**
 * Resolves names for many scans at once. The system's lookup runs on two threads, so two slow names would stall
 * every other; this asks the system's name servers directly.
 */
export class ListResolver {
  readonly #asking = new Set<Resolver>();
  readonly #hosts: Map<string, string[]>;

  constructor(hostsFile = HOSTS_FILE) {
    this.#hosts = parseHosts(existsSync(hostsFile) ? readFileSync(hostsFile, 'utf8') : '');
  }

  /** Internal names stay with the system, which alone knows search domains and multicast DNS. */
  readonly lookup: Lookup = async (host) =>
    this.#hosts.get(host) ?? (hostKind(host) === 'public' ? this.#ask(host) : systemLookup(host));

  /** Drops open questions, which would keep the process alive. */
  close(): void {
    for (const resolver of this.#asking) resolver.cancel();
  }

  /** Each name gets its own resolver: one that has seen quick answers no longer waits for a slow one. */
  async #ask(host: string): Promise<string[]> {
    const resolver = new Resolver(TRIES);
    resolver.setServers(dns.getServers());
    this.#asking.add(resolver);
    const deadline = setTimeout(() => resolver.cancel(), LOOKUP_MS);

    const pendingIpv6 = resolver.resolve6(host).catch(() => []);
    const ipv4 = await resolver.resolve4(host).catch(toDnsError);
    const ipv6 = await (Array.isArray(ipv4) ? Promise.race([pendingIpv6, sleep(IPV6_GRACE_MS, [])]) : pendingIpv6);

    clearTimeout(deadline);
    resolver.cancel();
    this.#asking.delete(resolver);
    if (Array.isArray(ipv4)) return [...ipv4, ...ipv6];
    if (ipv6.length === 0) throw ipv4;
    return ipv6;
  }
}

/** A name server that refuses the connection must not read as an agent that does. */
function toDnsError(error: NodeJS.ErrnoException): Error {
  if (error.code === dns.NOTFOUND || error.code === dns.NODATA) return error;
  const timedOut = error.code === dns.TIMEOUT || error.code === dns.CANCELLED;
  return new NetworkError('dns', timedOut ? 'the DNS lookup timed out' : `the DNS lookup failed (${error.code})`);
}

function parseHosts(text: string): Map<string, string[]> {
  const hosts = new Map<string, string[]>();
  for (const line of text.toLowerCase().split('\n')) {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (isIP(address)) for (const name of names) hosts.set(name, [...(hosts.get(name) ?? []), address]);
  }
  return hosts;
}
