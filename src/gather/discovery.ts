import { readCard } from '../card/card.js';
import type { Found, Lookup } from '../evidence.js';
import { CURRENT_PLACE, LEGACY_PLACE } from '../input/places.js';
import { asText } from '../json/values.js';
import { latch } from '../latch.js';
import { LIMITS } from '../limits.js';
import type { CardFetcher } from './lookup.js';

export const WELL_KNOWN = /\/\.well-known\/agent(-card)?\.json$/i;

/** When no place has a card, the earliest of these says the most about why. */
const MOST_TELLING: Found['kind'][] = [
  'too-large',
  'invalid',
  'bot-wall',
  'unreachable',
  'protected',
  'other-agent',
  'foreign',
  'html',
  'missing',
];

export interface Search {
  chosen: Lookup;
  /** The other well-known name beside the chosen one, which is asked for only now if it was not needed. */
  twin?: (() => Promise<Lookup>) | undefined;
  tried: Lookup[];
}

interface Candidate {
  /** Asks once, however often it is called. */
  look: () => Promise<Lookup>;
  /** It is asked only when the places that clients try have no card. */
  isFallback?: boolean;
  twin?: () => Promise<Lookup>;
}

/** The agent's own path in a target, without a well-known name or a final slash. */
export function agentPath(target: URL): string {
  return target.pathname.replace(/\/+$/, '').replace(WELL_KNOWN, '');
}

const namesFile = (target: URL) => /\.json$/i.test(agentPath(target));

/** Takes the first place in the order of discovery that has a card. */
export async function searchForCard(fetcher: CardFetcher, target: URL): Promise<Search> {
  const { client } = fetcher;
  const tried: Lookup[] = [];
  const places = candidates(fetcher, target);
  // A place may leave a GET hanging. Once any has a card, those before it get only a few seconds more.
  const patienceEnds = latch();
  // A fault of ours reaches the loop below through the same promise.
  const ask = ({ look }: Candidate) =>
    look().then(
      async ({ found }) => {
        if (found.kind === 'card') await client.sleep(LIMITS.sideRequestMs).then(patienceEnds.open);
      },
      () => {},
    );
  for (const place of places) if (!place.isFallback) void ask(place);

  for (const place of places) {
    const failure = tried.at(-1)?.exchange.failure;
    // Another path is of no use where no connection can be made.
    if (place.isFallback && failure && !['http', 'timeout', 'redirect', 'too-large'].includes(failure.layer)) continue;
    const prompt = await client.within(place.look(), LIMITS.sideRequestMs);
    if (!prompt) for (const other of places) void ask(other);
    const lookup = prompt ?? (await Promise.race([place.look(), patienceEnds.opened.then(() => undefined)]));
    if (!lookup) continue;
    tried.push(lookup);
    // A broken card at the current path is what clients get, whatever stands at the next place.
    if (lookup.found.kind === 'card' || (lookup.place === 'current' && isBrokenCard(lookup.found))) {
      // An endpoint that serves its own card may have it where clients look, too.
      const next = lookup.place === 'target' && !namesFile(target) && places[1];
      const under = next && (await client.within(next.look(), LIMITS.sideRequestMs));
      return { chosen: lookup, twin: place.twin, tried: under ? [...tried, under] : tried };
    }
  }
  return { chosen: mostTelling(tried, target), tried };
}

/** It was meant as JSON, unlike the "OK" or the empty body of a catch-all route. */
export function isBrokenCard(found: Found): boolean {
  return found.kind === 'too-large' || (found.kind === 'invalid' && /^[\s\ufffd\0]*([{[]|\/[/*]|```)/.test(found.text));
}

function candidates(fetcher: CardFetcher, target: URL): Candidate[] {
  const path = agentPath(target);
  const at = (place: Lookup['place'], url: string) => {
    let lookup: Promise<Lookup> | undefined;
    return (patience?: 'side') => (lookup ??= fetcher.look(place, url, patience));
  };
  const pair = (base: string, query: string, isLegacyFirst = false): Candidate[] => {
    const current = at('current', `${base}/${CURRENT_PLACE}${query}`);
    const legacy = at('legacy', `${base}/${LEGACY_PLACE}${query}`);
    const [first, second] = isLegacyFirst ? [legacy, current] : [current, legacy];
    return [
      { look: first, twin: () => second('side') },
      { look: second, twin: first, isFallback: true },
    ];
  };

  const isFile = namesFile(target);
  const underPath = isFile ? [] : pair(target.origin + path, target.search, /\/agent\.json\/?$/i.test(target.pathname));
  if (path === '') return underPath;

  const atOrigin = pair(target.origin, '').map((candidate) => ({
    ...candidate,
    look: async () => onlyIfAtPath(await candidate.look(), path),
  }));
  if (path !== target.pathname.replace(/\/+$/, '')) return [...underPath, ...atOrigin];
  return [
    { look: at('target', isFile ? target.origin + path + target.search : target.href) },
    ...underPath,
    ...atOrigin,
  ];
}

function onlyIfAtPath(lookup: Lookup, path: string): Lookup {
  if (lookup.found.kind !== 'card')
    return isBrokenCard(lookup.found) ? { ...lookup, found: { kind: 'missing' } } : lookup;
  if (hasInterfaceAt(lookup, path)) return lookup;
  return { ...lookup, found: { kind: 'other-agent', name: asText(readCard(lookup.found).value.name) } };
}

export function hasInterfaceAt({ found }: Lookup, path: string): boolean {
  const interfaces = found.kind === 'card' ? readCard(found).interfaces : [];
  return interfaces.some(
    ({ address, url }) => (address ? new URL(address).pathname : url)?.replace(/\/$/, '') === path,
  );
}

function mostTelling(tried: Lookup[], target: URL): Lookup {
  // Whatever else the target URL serves is its own business, unless it was given as the card's.
  const telling = tried.map((lookup) => {
    const { found } = lookup;
    const isOrdinary =
      found.kind === 'html' ||
      (!namesFile(target) && ['foreign', 'invalid'].includes(found.kind) && !isBrokenCard(found));
    return lookup.place === 'target' && isOrdinary ? { ...lookup, found: { kind: 'missing' as const } } : lookup;
  });
  const rank = ({ found, place }: Lookup) =>
    MOST_TELLING.indexOf(found.kind) + (place === 'target' && !namesFile(target) ? 0.5 : 0);
  return telling.reduce((best, lookup) => (rank(lookup) < rank(best) ? lookup : best));
}

/** Whether a made-up name beside the card's gets the same kind of answer. */
export async function isCatchAll(fetcher: CardFetcher, { url, found }: Lookup): Promise<boolean> {
  const sibling = await fetcher.look('link', new URL(`a2a-scan-${crypto.randomUUID()}.json`, url).href, 'side');
  return sibling.found.kind === found.kind;
}
