import { badgen } from 'badgen';
import { isGone } from '../changes/gone.js';
import type { Grade, Report } from '../report.js';
import { plural } from '../text/phrases.js';
import { Tally } from './fleet/tally.js';
import type { Format } from './format.js';

/** Each is dark enough for white text. */
const COLOURS = { green: '1a7f37', amber: '9a6700', red: 'cf222e', grey: '6e7781' };
const GRADE_COLOURS: Record<Grade, string> = {
  'A+': COLOURS.green,
  A: COLOURS.green,
  B: COLOURS.green,
  C: COLOURS.amber,
  D: COLOURS.red,
  F: COLOURS.red,
};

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

/** The flat style has no random ids, so the same result gives the same file. */
function draw(status: string, color: string): string {
  return `${badgen({ label: 'A2A', labelColor: '444d56', status, color, style: 'flat' })}\n`;
}
