import { isGone } from '../changes/gone.js';
import type { Grade, Report } from '../report.js';
import { plural } from '../text/phrases.js';
import { Tally } from './fleet/tally.js';
import type { Format } from './format.js';
import { markup } from './markup.js';

const LABEL = 'A2A';
/** Each is dark enough for white text. */
const COLOURS = { green: '#1a7f37', amber: '#9a6700', red: '#cf222e', grey: '#6e7781' };
const GRADE_COLOURS: Record<Grade, string> = {
  'A+': COLOURS.green,
  A: COLOURS.green,
  B: COLOURS.green,
  C: COLOURS.amber,
  D: COLOURS.red,
  F: COLOURS.red,
};
const CHARACTER_WIDTH = 6.4;
const PADDING = 7;

/** One target's grade and verdict, or how many of several passed. It holds no remote text. */
export const badge: Format = ({ isList }) => {
  const tally = new Tally();
  let last: Report | undefined;
  return {
    add(report) {
      tally.add(report);
      if (!isGone(report)) last = report;
      return '';
    },
    end() {
      const { targets, results, isSound } = tally;
      const passed = (results.get('passed') ?? 0) + (results.get('changed') ?? 0);
      if (isList || targets > 1 || !last)
        return draw(`${passed} of ${plural(targets, 'target')} passed`, isSound ? COLOURS.green : COLOURS.red);
      const { grade, verdict } = last;
      return grade ? draw(`${grade} · ${verdict}`, GRADE_COLOURS[grade]) : draw(verdict, COLOURS.grey);
    },
  };
};

/** `textLength` makes the words fit in whatever font the reader has. */
function draw(message: string, colour: string): string {
  const left = 23 + 2 * PADDING;
  const length = Math.round(message.length * CHARACTER_WIDTH);
  const width = left + length + 2 * PADDING;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" role="img">
  <title>${LABEL}: ${message}</title>
  <rect width="${width}" height="20" rx="3" fill="#444d56"/>
  <path d="M${left} 0H${width - 3}q3 0 3 3v14q0 3-3 3H${left}z" fill="${colour}"/>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="${PADDING}" y="14" textLength="${left - 2 * PADDING}">${LABEL}</text>
    <text x="${left + PADDING}" y="14" textLength="${length}">${message}</text>
  </g>
</svg>
`.toString();
}
