import { clip } from '../../text/phrases.js';

/** The fix for a pattern that the answer would meet but for one of the usual slips in writing it. */
export function nearMissFix(pattern: RegExp, answer: string): string | undefined {
  const { source, flags } = pattern;
  const meets = (other: RegExp) => answer.search(other) >= 0;
  const written = (other: RegExp) => `write '${clip(String(other), 200).replaceAll("'", '.')}'.`;
  const withFlag = (flag: string) => new RegExp(source, flags.replace(flag, '') + flag);

  const literal = new RegExp(
    source.replace(/\\.|[$()*+.?[\]^{|}]/g, (mark) => mark.padStart(2, '\\')),
    // In Unicode mode, what is left of \p{L} or \1 would not compile.
    flags.replace(/[uv]/, ''),
  );
  if (meets(literal)) return `The answer has that text, but the pattern is a regular expression: ${written(literal)}`;
  if (meets(withFlag('i'))) return `Only the case of letters differs. To ignore it, ${written(withFlag('i'))}`;
  if (meets(withFlag('s'))) return `A dot stops at the end of a line. To go past it, ${written(withFlag('s'))}`;
  return undefined;
}
