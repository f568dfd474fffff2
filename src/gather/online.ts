import type { Evidence } from '../evidence.js';
import type { Job } from '../input/settings.js';
import { Client, type NetworkPolicy } from '../net/client.js';
import type { Exchange } from '../net/exchange.js';
import type { Lookup as DnsLookup } from '../net/guard.js';
import { proxySecrets, proxyVariables } from '../net/proxy.js';
import { secretQueryValues } from '../text/secrets.js';
import { isBrokenCard, type Search, searchForCard } from './discovery.js';
import type { Gathered } from './gather.js';
import { CardFetcher } from './lookup.js';

/** What the requests after the card take, besides the card's own connection. */
const CONNECTIONS_AHEAD = { card: 3, agent: 8 };

export type Step = 'Looking for the card' | 'Checking the card' | 'Waiting for the agent';

export interface Surroundings {
  signal?: AbortSignal | undefined;
  lookup?: DnsLookup | undefined;
  /** Told what the scan is waiting for. */
  onStep?: ((step: Step) => void) | undefined;
  /** Told when the server keeps the scan waiting, and there is time for other work. */
  onWaiting?: (() => void) | undefined;
  /** Told when a message may run on: the scan was stopped before it had a task id, or the cancel did not get through. */
  onAbandoned?: ((origin: string) => void) | undefined;
}

/** Fills in all the evidence that takes a network: the card first, then the message, and beside it everything else. */
export async function gatherOnline(job: Job, gathered: Gathered, surroundings: Surroundings): Promise<Gathered> {
  const { signal, lookup, onStep, onWaiting, onAbandoned } = surroundings;
  const { evidence } = gathered;
  const policy = networkPolicy(job);
  let search: Search | undefined;
  let ahead = connectionsAhead(job);
  // The handshakes fill the wait for the card, and the caller's own work can have the next.
  const onKeptWaiting = () => {
    const isFilled = ahead && !search && client.connections.openAhead(ahead.url, ahead.count);
    // A failure here comes again when the scan needs the same code.
    if (!search) import('./examine.js').then(({ loadUsualValidators }) => loadUsualValidators()).catch(() => {});
    if (!isFilled) onWaiting?.();
    ahead = undefined;
  };
  const client = new Client({ ...policy, lookup, onKeptWaiting });
  gathered.secrets.push(...proxySecrets(policy.proxies));
  let interrupted: Exchange[] = [];
  const interrupt = () => {
    interrupted = client.log.filter(({ request, ms }) => request.isMessage && ms === 0);
    client.expire();
  };
  signal?.addEventListener('abort', interrupt);
  const fetcher = new CardFetcher(client, job.login);
  try {
    if (job.target.kind === 'remote') {
      onStep?.('Looking for the card');
      search = await searchForCard(fetcher, job.target.url);
      await concludeSearch(fetcher, job.target.url, search, evidence);
    }
    if (evidence.found.kind === 'card') {
      onStep?.(job.level === 'none' ? 'Checking the card' : 'Waiting for the agent');
      const { examine } = await import('./examine.js');
      await examine(fetcher, job, gathered, evidence.found, search);
    }
  } finally {
    signal?.removeEventListener('abort', interrupt);
    gathered.secrets.push(...(fetcher.grant?.secrets ?? []));
    if (fetcher.grant) evidence.oauth ??= fetcher.grant.attempt;
    // A stream that had begun has named its task, which was cancelled.
    const unanswered = interrupted.filter(({ response }) => !response?.preview);
    for (const { request } of unanswered) client.leftRunning.add(new URL(request.url).origin);
    for (const origin of client.leftRunning) onAbandoned?.(origin);
    // Requests that are still open were not needed, and are no part of the evidence.
    evidence.exchanges = client.log.filter((exchange) => exchange.ms > 0);
    evidence.tls = [...client.connections.tls].map(([origin, facts]) => ({ origin, ...facts }));
    client.close();
  }
  return gathered;
}

/** A sweep opens none that it may not need. */
function connectionsAhead({ target, level, endpoint, login }: Job): { url: URL; count: number } | undefined {
  if (target.kind !== 'remote' || target.listed || login?.certificate) return undefined;
  return { url: target.url, count: CONNECTIONS_AHEAD[level === 'none' || endpoint ? 'card' : 'agent'] };
}

function networkPolicy(job: Job): NetworkPolicy {
  const { target, endpoint, jwks, allowPrivate } = job;
  const remote = target.kind === 'remote' ? target : undefined;
  const named = [remote?.listed === false ? remote.url : [], endpoint ?? []].flat();
  const tokenUrl = job.login?.oauthClient?.tokenUrl;
  const isAdmitted = remote && (!remote.listed || allowPrivate);
  const fileReach = allowPrivate ? 'private' : 'loopback';
  return {
    pins: job.pins,
    typed: [...named, jwks, tokenUrl].filter((url) => url instanceof URL),
    reach: remote ? (isAdmitted ? remote.url : 'public') : fileReach,
    trustedOrigins: [...named.map((url) => url.origin), ...job.trustedOrigins],
    tokenUrl: tokenUrl?.href,
    clientCertificate: job.login?.certificate,
    timeoutMs: job.timeoutMs,
    queryKeys: named.flatMap((url) => secretQueryValues(url.href)),
    origin: (endpoint ?? remote?.url)?.origin ?? target.label,
    isGentle: remote?.listed ?? false,
    proxies: proxyVariables(process.env),
  };
}

async function concludeSearch(fetcher: CardFetcher, url: URL, search: Search, evidence: Evidence): Promise<void> {
  const { chosen, tried } = search;
  evidence.discovery = { chosen, tried };
  const { found } = chosen;
  const hasNone =
    ['missing', 'html', 'foreign', 'other-agent'].includes(found.kind) ||
    (found.kind === 'invalid' && !isBrokenCard(found));
  if (hasNone || found.kind === 'protected') {
    const { lookAtPlatformPlaces, lookFurther } = await import('./no-card.js');
    const known = await lookAtPlatformPlaces(fetcher, url);
    if (known) evidence.discovery.chosen = known;
    else if (hasNone) Object.assign(evidence, await lookFurther(fetcher, url, search, evidence.level !== 'none'));
  }
  evidence.found = evidence.discovery.chosen.found;
  evidence.isLocal = evidence.found.kind !== 'unreachable' && (await fetcher.client.guard.isLocal(url));
}
