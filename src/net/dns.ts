import dns from 'node:dns';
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
/** c-ares shortens each try to suit the quick answers that it has seen, so a slow name needs many. */
const TRIES = 8;

/**
 * Resolves names for many scans at once. The system's lookup runs on two threads, so two slow names would stall
 * every other; this asks the system's name servers directly.
 */
export class ListResolver {
  readonly #resolver = new dns.promises.Resolver({ tries: TRIES });
  readonly #hosts: Map<string, string[]>;

  constructor(hostsFile = HOSTS_FILE) {
    this.#resolver.setServers(dns.getServers());
    this.#hosts = parseHosts(existsSync(hostsFile) ? readFileSync(hostsFile, 'utf8') : '');
  }

  /** Internal names stay with the system, which alone knows search domains and multicast DNS. */
  readonly lookup: Lookup = async (host) =>
    this.#hosts.get(host) ?? (hostKind(host) === 'public' ? this.#ask(host) : systemLookup(host));

  /** Drops open questions, which would keep the process alive. */
  close(): void {
    this.#resolver.cancel();
  }

  async #ask(host: string): Promise<string[]> {
    const deadline = sleep(LOOKUP_MS, new NetworkError('dns', 'the DNS lookup timed out'), { ref: false });
    const answer = (question: Promise<string[]>) => Promise.race([question.catch(toDnsError), deadline]);
    const pendingIpv6 = answer(this.#resolver.resolve6(host));
    const ipv4 = await answer(this.#resolver.resolve4(host));
    const ipv6 = await (Array.isArray(ipv4) ? Promise.race([pendingIpv6, sleep(IPV6_GRACE_MS, [])]) : pendingIpv6);
    const addresses = [ipv4, ipv6].filter((result) => Array.isArray(result)).flat();
    if (addresses.length === 0) throw ipv4;
    return addresses;
  }
}

/** A name server that refuses the connection must not read as an agent that does. */
function toDnsError(error: NodeJS.ErrnoException): Error {
  if (error.code === dns.NOTFOUND || error.code === dns.NODATA) return error;
  return new NetworkError('dns', `the DNS lookup failed (${error.code})`);
}

function parseHosts(text: string): Map<string, string[]> {
  const hosts = new Map<string, string[]>();
  for (const line of text.toLowerCase().split('\n')) {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (isIP(address)) for (const name of names) hosts.set(name, [...(hosts.get(name) ?? []), address]);
  }
  return hosts;
}
