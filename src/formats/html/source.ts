import { format } from 'jsonc-parser';
import { locate } from '../../json/source.js';
import type { Finding } from '../../report.js';
import { spliced } from '../../text/splice.js';

/** Enough for any card that a person would read, and a bound on the size of the page. */
const MOST_CHARACTERS = 200_000;
const MOST_LINES = 3000;

export interface Listing {
  lines: string[];
  /** The line, from 1, of each finding that points into what is shown. */
  lineOf: Map<Finding, number>;
  /** How the listing differs from the card as served. */
  remark: string;
}

export function listingOf(source: string, findings: Finding[]): Listing {
  const start = source.slice(0, MOST_CHARACTERS).trimEnd();
  const isOneLine = !start.includes('\n');
  const all = (isOneLine ? indented(start) : start).split('\n');
  const lines = all.slice(0, MOST_LINES);
  const isCut = source.length > MOST_CHARACTERS || all.length > MOST_LINES;

  const pointers = findings.flatMap(({ pointer }) => pointer ?? []);
  const positions = locate(isOneLine ? all.join('\n') : source, pointers);
  const lineOf = new Map<Finding, number>();
  for (const finding of findings) {
    const line = finding.pointer === undefined ? undefined : positions.get(finding.pointer)?.line;
    if (line && line <= lines.length) lineOf.set(finding, line);
  }
  const remarks = [isOneLine && 'Served on one line, and indented here.', isCut && 'Only the start is shown.'];
  return { lines, lineOf, remark: remarks.filter(Boolean).join(' ') };
}

/** Changes only white space: parsing would turn escapes back into the characters that a report keeps out. */
function indented(text: string): string {
  const edits = format(text, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' });
  return spliced(
    text,
    edits.map(({ offset, length, content }) => [offset, offset + length, content]),
  );
}
