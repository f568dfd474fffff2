import { CARD_PATH } from '../../platforms/platform.js';

/** A rule that takes the card's path: a rewrite, a redirect or a refusal. */
export interface Route {
  pattern: string;
  /** With what the pattern captured filled in. */
  to: string | undefined;
  status: number;
}

/** A function or a script may serve the card, and a path that keeps its ".json" may be a copy of it. */
const MAY_GIVE_CARD = /^\/?(api|\.netlify)\b|\.(?!html?$)\w+$/;

/** Only where that is sure: a rule that names the card's folder, or moves the whole site, is its owner's plan. */
export function losesCard({ pattern, to, status }: Route): boolean {
  if (status >= 400) return true;
  if (to === undefined || pattern.includes('well-known')) return false;
  const path = to.replace(/[?#].*/, '');
  const isElsewhere = /^https?:/.test(path);
  if (status >= 300) return isElsewhere ? !path.endsWith(CARD_PATH) : path !== CARD_PATH;
  return !isElsewhere && !MAY_GIVE_CARD.test(path);
}

/** Fills in `$1`, and `$name` or `:name`. `names` are those of the groups, where the pattern does not hold them. */
export function filled(target: string, match: RegExpExecArray, names: unknown[] = []): string {
  return target.replace(/\$(\d)|[$:]([a-z]\w*)[*+]?/gi, (whole, digit?: string, name = '') => {
    if (digit) return match[Number(digit)] ?? '';
    return names.includes(name) ? (match[names.indexOf(name) + 1] ?? '') : (match.groups?.[name] ?? whole);
  });
}
