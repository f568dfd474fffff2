import type { Discovery, Evidence, Lookup } from '../gather/evidence.js';
import { type Exchange, isJsonType, isSuccess, mediaType } from '../net/exchange.js';
import { clip, duration, sentences } from '../text/phrases.js';
import { fails, type Prediction, type Profile, unknown } from './types.js';

const STANDARD_NAME = /\.well-known\/agent-card\.json$/;

/** Why a client does not get the card that the scan found, if so. */
export function findCard(profile: Profile, { target, discovery, exchanges }: Evidence): Prediction | undefined {
  if (target.kind !== 'remote' || !discovery) return undefined;
  const url = cardUrlFor(profile, target.url);
  const lookup = lookupAt(url, discovery);
  if (lookup?.found.kind === 'card') {
    const isSame = discovery.chosen.found.kind === 'card' && lookup.found.text === discovery.chosen.found.text;
    if (!isSame) return unknown(`Reads another card, at ${pathOf(url)}.`, 'Scan that URL.');
    if (profile.asksForVersion && !('a2a-version' in lookup.exchange.request.headers)) {
      return fails('Asks for the card with A2A-Version, which the server refuses.', 'Ignore that header on the card.');
    }
    if (isRedirected(lookup) && !profile.followsRedirects) {
      const help = sentences('Serve the card without one.', profile.options.redirects);
      return fails('Does not follow the redirect to the card.', help);
    }
    return transportProblem(profile, lookup.exchange, 'card');
  }

  const { response } = exchanges.find(({ request }) => request.url === url && request.purpose === 'card') ?? {};
  if (!lookup && isSuccess(response) && isJsonType(mediaType(response))) {
    return unknown(`Reads ${pathOf(url)}, which is not the card that was scanned.`, 'Scan that URL.');
  }
  const slashHelps = cardUrlFor(profile, new URL(`${target.url.href}/`)) === discovery.chosen.url;
  return fails(
    `Looks for the card at ${pathOf(url)}, but it is at ${pathOf(discovery.chosen.url)}.`,
    slashHelps ? 'End the URL with a slash.' : sentences('Serve the card there too.', profile.options.cardPath),
  );
}

/** The standard URL of a card stands for its agent, however a client wants that spelt. */
function cardUrlFor(profile: Profile, target: URL): string {
  return STANDARD_NAME.test(target.pathname) ? target.href : profile.cardUrl(target);
}

function lookupAt(url: string, { chosen, twin, tried }: Discovery): Lookup | undefined {
  return [chosen, twin, ...tried].find((lookup) => lookup?.url === url);
}

export function isRedirected({ url, exchange }: Lookup): boolean {
  return exchange.request.url !== url;
}

function pathOf(url: string): string {
  return clip(new URL(url).pathname, 80);
}

/** What stops a client in an answer that the scan itself could use. */
export function transportProblem(profile: Profile, exchange: Exchange, what: string): Prediction | undefined {
  const { longestSilenceMs, response } = exchange;
  if (longestSilenceMs > profile.patienceMs) {
    return fails(
      `Gives up after ${duration(profile.patienceMs)} of silence, and the ${what} takes longer.`,
      sentences(what !== 'card' && 'Stream, with an event or a comment every few seconds.', profile.options.patience),
    );
  }
  if (!profile.isStrictOnHttp || !isSuccess(response)) return undefined;
  if (response.hasByteOrderMark) return fails(`Refuses the byte order mark before the ${what}.`, 'Leave it out.');
  return response.status === 200
    ? undefined
    : fails(`Takes only HTTP 200, and the ${what} comes with ${response.status}.`, 'Answer with HTTP 200.');
}
