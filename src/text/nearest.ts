import { closestMatch } from 'leven';

/** The candidate that `word` is most likely a slip for. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const names = [...candidates];
  const lowered = names.map((name) => name.toLowerCase());
  const match = closestMatch(word.toLowerCase(), lowered, { maxDistance: Math.min(3, Math.floor(word.length / 4)) });
  return match === undefined ? undefined : names[lowered.indexOf(match)];
}
