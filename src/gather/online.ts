import { readCard } from '../card/card.js';
import { type CheckedCard, checkCard } from '../card/validate.js';
import type { Settings } from '../input/settings.js';
import type { Target } from '../input/target.js';
import { LIMITS } from '../limits.js';
import { Client, type NetworkPolicy } from '../net/client.js';
import type { Lookup as DnsLookup } from '../net/guard.js';
import { proxyVariables } from '../net/proxy.js';
import { callAgent } from './agent.js';
import { fetchCardAsPage, UNRELATED_ORIGIN } from './browser.js';
import { isBrokenCard, type Search, searchForCard } from './discovery.js';
import type { Evidence, Found, Site } from './evidence.js';
import { readGuides } from './guides.js';
import { CardFetcher } from './lookup.js';
import { fetchJson } from './side-requests.js';
import { checkSignatures } from './signatures.js';

export type Step = 'Looking for the card' | 'Checking the card' | 'Waiting for the agent';

export interface Surroundings {
  signal?: AbortSignal | undefined;
  lookup?: DnsLookup | undefined;
  /** Told what the scan is waiting for. */
  onStep?: ((step: Step) => void) | undefined;
}

/** Fills in all the evidence that takes a network: the card first, then everything else at once. */
export async function gatherOnline(evidence: Evidence, { signal, lookup, onStep }: Surroundings): Promise<void> {
  const { target, settings } = evidence;
  const client = new Client({ ...networkPolicy(target, settings), lookup });
  const stop = () => client.expire();
  signal?.addEventListener('abort', stop);
  try {
    const fetcher = new CardFetcher(client, settings.login);
    let search: Search | undefined;
    let guides: Promise<Site['guides']> | undefined;
    if (target.kind === 'remote') {
      onStep?.('Looking for the card');
      const searching = searchForCard(fetcher, target.url);
      // These are wanted whatever the search finds, and their connections then serve the calls.
      guides = readGuides(client, target.url.origin);
      search = await searching;
      await concludeSearch(fetcher, target.url, search, guides, evidence);
    }
    if (evidence.found.kind === 'card') {
      onStep?.(evidence.level === 'none' ? 'Checking the card' : 'Waiting for the agent');
      await examine(fetcher, evidence, evidence.found, search);
      if (guides) evidence.site = { guides: await guides, offers: [] };
    }
  } finally {
    signal?.removeEventListener('abort', stop);
    // Requests that are still open were not needed, and are no part of the evidence.
    evidence.exchanges = client.log.filter((exchange) => exchange.ms > 0);
    evidence.tls = client.connections.tls;
    client.close();
  }
}

function networkPolicy(target: Target, settings: Settings): NetworkPolicy {
  const { endpoint, jwks, allowPrivate } = settings;
  const remote = target.kind === 'remote' ? target : undefined;
  const named = [remote?.listed === false ? remote.url : [], endpoint ?? []].flat();
  const isAdmitted = remote && (!remote.listed || allowPrivate);
  const fileReach = allowPrivate ? 'private' : 'loopback';
  return {
    pins: settings.pins,
    typed: jwks instanceof URL ? [...named, jwks] : named,
    reach: remote ? (isAdmitted ? remote.url : 'public') : fileReach,
    trustedOrigins: [...named.map((url) => url.origin), ...settings.trustedOrigins],
    clientCertificate: settings.login?.certificate,
    timeoutMs: settings.timeoutMs,
    isGentle: remote?.listed ?? false,
    proxies: proxyVariables(process.env),
  };
}

async function concludeSearch(
  fetcher: CardFetcher,
  url: URL,
  search: Search,
  guides: Promise<Site['guides']>,
  evidence: Evidence,
): Promise<void> {
  const { chosen, tried } = search;
  evidence.discovery = { chosen, tried };
  const { found } = chosen;
  if (
    ['missing', 'html', 'foreign', 'other-agent'].includes(found.kind) ||
    (found.kind === 'invalid' && !isBrokenCard(found))
  ) {
    const { lookFurther } = await import('./no-card.js');
    Object.assign(evidence, await lookFurther(fetcher, url, search, guides, evidence.level !== 'none'));
  }
  evidence.found = evidence.discovery.chosen.found;
  evidence.isLocal = evidence.found.kind !== 'unreachable' && (await fetcher.client.guard.isLocal(url));
}

async function examine(
  fetcher: CardFetcher,
  evidence: Evidence,
  document: Extract<Found, { kind: 'card' }>,
  search: Search | undefined,
): Promise<void> {
  const { client } = fetcher;
  const { target, settings, level, discovery } = evidence;
  const card = readCard(document);
  const cardUrl = discovery?.chosen.exchange.request.url;
  const origin = settings.browserOrigin ?? UNRELATED_ORIGIN;
  const fetchKeys = async (url: string) => {
    const address = URL.parse(url);
    const isSafe = address?.protocol !== 'http:' || (await client.guard.isLocal(address)) || settings.jwks;
    return isSafe ? fetchJson(client, url, 'signing keys') : { problem: 'keys are not fetched over plain http' };
  };

  const [agent, asPage, twin, signatures, checked] = await Promise.all([
    level === 'none' ? undefined : callAgent(client, { card, cardUrl, settings, level }, origin),
    cardUrl === undefined ? undefined : fetchCardAsPage(fetcher, card, cardUrl, origin),
    search?.twin && client.within(search.twin, LIMITS.sideRequestMs),
    checkSignatures(card, settings, { fetchKeys, followsCard: target.kind === 'remote' || level !== 'none' }),
    checkCard(card),
  ]);

  const { cors, ...calls } = agent ?? {};
  Object.assign(evidence, calls, {
    card: checked,
    signatures,
    browser: { origin, card: asPage?.trial, endpoint: cors },
  });
  if (discovery) discovery.twin = twin;
  evidence.olderView = asPage && (await olderView(checked, fetcher.read(asPage.fetched)));
}

/** The card that came without `A2A-Version`, if it is of another version than the one that came with it. */
async function olderView(card: CheckedCard, found: Found): Promise<CheckedCard | undefined> {
  if (found.kind !== 'card' || found.text === card.text) return undefined;
  const other = readCard(found);
  return other.shape.old === card.shape.old && other.shape.modern === card.shape.modern ? undefined : checkCard(other);
}
