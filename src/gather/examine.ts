import { setImmediate as nextTurn } from 'node:timers/promises';
import { readCard } from '../card/card.js';
import { checkCard } from '../card/validate.js';
import type { Found } from '../evidence.js';
import type { Job } from '../input/settings.js';
import { LIMITS } from '../limits.js';
import { JSON_RPC_1, JSON_RPC_03 } from '../protocol/json-rpc.js';
import { prepareCalls } from './agent.js';
import { UNRELATED_ORIGIN } from './browser.js';
import { viewCard } from './card-views.js';
import type { Search } from './discovery.js';
import type { Gathered } from './gather.js';
import { readGuides } from './guides.js';
import type { CardFetcher } from './lookup.js';
import { fetchJson } from './side-requests.js';
import { checkSignatures } from './signatures.js';

/** What most scans need between the card and the message. */
export function loadUsualValidators(): Promise<unknown> {
  return Promise.all([JSON_RPC_1, JSON_RPC_03].map(({ payload }) => payload.loadValidator()));
}

/** All that follows from a card: the message, and beside it everything else. */
export async function examine(
  fetcher: CardFetcher,
  job: Job,
  { evidence, secrets }: Gathered,
  document: Extract<Found, { kind: 'card' }>,
  search: Search | undefined,
): Promise<void> {
  const { client } = fetcher;
  const { target, level } = job;
  const { discovery, site } = evidence;
  const card = readCard(document);
  // In a list, nobody reads advice that costs two requests and has no part in the grade.
  const isTyped = target.kind === 'remote' && !target.listed;
  const origin = job.browserOrigin ?? UNRELATED_ORIGIN;
  const fetchKeys = async (url: string) => {
    const address = URL.parse(url);
    const isSafe = address?.protocol !== 'http:' || (await client.guard.isLocal(address)) || job.jwks;
    return isSafe ? fetchJson(client, url, 'signing keys') : { failure: 'keys are not fetched over plain http' };
  };

  const context = { card, cardUrl: discovery?.chosen.exchange.request.url, job };
  const calls = level === 'none' ? undefined : await prepareCalls(fetcher, context);
  secrets.push(...(calls?.secrets ?? []));
  const { lead, done } = calls?.start(origin) ?? {};
  const [agent, [views, twin, guides, signatures, checked]] = await Promise.all([
    done,
    Promise.resolve(lead).then(() =>
      Promise.all([
        discovery && !discovery.chosen.isEmbedded ? viewCard(fetcher, card, discovery.chosen, origin) : undefined,
        search?.twin && client.within(search.twin(), LIMITS.sideRequestMs),
        site?.guides ?? (isTyped ? readGuides(client, target.url.origin) : undefined),
        checkSignatures(card, job, { fetchKeys, followsCard: target.kind === 'remote' || level !== 'none' }),
        // Two turns on, the other requests are out and this holds up none.
        nextTurn()
          .then(nextTurn)
          .then(() => checkCard(card)),
      ]),
    ),
  ]);

  const { cors, ...called } = agent ?? {};
  const { asPage, olderView, ...served } = views ?? {};
  Object.assign(evidence, called, {
    card: checked,
    olderView,
    signatures,
    browser: { origin, card: asPage, endpoint: cors },
  });
  if (discovery) Object.assign(discovery, served, { twin });
  if (guides) evidence.site = { guides, offers: [] };
}
