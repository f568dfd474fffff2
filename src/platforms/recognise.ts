import { remembered } from '../remembered.js';
import type { Fingerprint } from './platform.js';

/** One response, and the card of the agent that it is about. */
export interface Clues {
  url: string;
  /** Response headers, with lower-case names. */
  headers: Record<string, string>;
  /** The start of the response's body. */
  text: string;
  /** The body is a successful JSON reply or a stream. */
  isReply?: boolean;
  /** The card, as compact JSON. */
  card?: string | undefined;
}

export function showsAny(fingerprints: Fingerprint[] = [], responses: Clues[]): boolean {
  const texts = textsIn(responses);
  return fingerprints.some((fingerprint) => shows(fingerprint, responses, texts));
}

/** The responses of one agent have much in common, and each text is searched once. */
const textsIn = remembered((responses: Clues[]) => {
  const distinct = (texts: (string | undefined)[]) => [...new Set(texts)].filter((text) => text !== undefined);
  const urls = distinct(responses.map(({ url }) => url)).map((url) => URL.parse(url));
  return {
    hosts: distinct(urls.map((url) => url?.hostname ?? '')),
    paths: distinct(urls.map((url) => url?.pathname ?? '')),
    pages: distinct(responses.map(({ text, isReply }) => (isReply ? undefined : text))),
    bodies: distinct(responses.map(({ text }) => text)),
    cards: distinct(responses.map(({ card }) => card)),
  };
});

function shows(fingerprint: Fingerprint, responses: Clues[], texts: ReturnType<typeof textsIn>): boolean {
  if ('header' in fingerprint) {
    const { header, value } = fingerprint;
    return responses.some(({ headers }) => headers[header] !== undefined && (value?.test(headers[header]) ?? true));
  }
  if ('card' in fingerprint) return texts.cards.some((card) => fingerprint.card.test(card));
  if ('host' in fingerprint) return texts.hosts.some((host) => fingerprint.host.test(host));
  if ('path' in fingerprint) return texts.paths.some((path) => fingerprint.path.test(path));
  if ('text' in fingerprint) return texts.pages.some((page) => fingerprint.text.test(page));
  if ('reply' in fingerprint) return texts.bodies.some((body) => fingerprint.reply.test(body));
  // The marks must stand in one response, which is seldom worth asking.
  const { all } = fingerprint;
  if (!all.every((mark) => shows(mark, responses, texts))) return false;
  return responses.length === 1 || responses.some((clues) => showsAny([fingerprint], [clues]));
}
