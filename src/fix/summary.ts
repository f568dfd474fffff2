import { groupClients } from '../formats/client-groups.js';
import type { View } from '../formats/format.js';
import { writeFindings } from '../formats/text/findings.js';
import { Page } from '../formats/text/page.js';
import { grouped } from '../grouped.js';
import { pathOf, patternOf } from '../json/pointer.js';
import { REGISTRY_RULE } from '../rules/card/registries.js';
import { plural } from '../text/phrases.js';
import { NO_ENDPOINTS, SIGNED } from './fix.js';
import type { Change, FixOptions, FixResult } from './types.js';

const MOST_LINES = 100;

/** What `fix` did and what is left, for standard error. */
export function summarise(result: FixResult, { to }: FixOptions, view: View): string {
  const { text, changes, withheld, findings, lostClients } = result;
  const isHeldFor = (reason: string) => withheld.some((change) => change.reason === reason);
  const page = new Page(view);
  writeChanges(page, changes, `${page.paint.green('✔')} `);
  const held = withheld.map((change) => ({ ...change, note: `${change.note} (not done: ${change.reason})` }));
  writeChanges(page, held, `${page.paint.yellow('–')} `);
  const open = findings.filter(({ severity }) => severity !== 'info');
  if (!isHeldFor(SIGNED)) writeFindings(page, open, ({ severity }) => severity === 'error');
  page.gap();

  if (isHeldFor(SIGNED)) {
    page.paragraph('', 'The card is unchanged, because any change would break its signature.');
    page.paragraph('', 'Run again with --drop-signatures, and sign the result.');
    return page.toString();
  }
  if (to && changes.length > 0 && !isHeldFor(NO_ENDPOINTS)) {
    page.paragraph('', `This card is true only once the server speaks A2A ${to === '1.0' ? to : '1.0 and 0.3'}.`);
    if (lostClients.length === 0) page.paragraph('', 'It loses no client.');
    for (const { names, reason } of groupClients(lostClients))
      page.paragraph('', `It loses ${names.join(', ')}: ${reason}`);
  }
  for (const { rule, message, fix } of to === 'hybrid' ? findings : []) {
    if (rule === REGISTRY_RULE) page.paragraph('', `${message}. ${fix}`);
  }
  const count = (severity: string) => open.filter((finding) => finding.severity === severity).length;
  const assumed = changes.filter((change) => change.assumed).length;
  const made = `${plural(changes.length, 'change')}${assumed > 0 ? ` (check the ${assumed} marked as assumed)` : ''}`;
  const left = `${plural(count('error'), 'error')} and ${plural(count('warning'), 'warning')} left`;
  page.paragraph('', text === null ? 'There is no card that can be repaired.' : `${made}; ${left}.`);
  return page.toString();
}

/** The same change to every item of a list takes one line. */
function writeChanges(page: Page, changes: Change[], mark: string): void {
  const groups = grouped(changes, ({ pointer, note }) => `${patternOf(pointer)} ${note}`);
  for (const { 0: first, length: count } of [...groups.values()].slice(0, MOST_LINES)) {
    const place = count > 1 ? patternOf(first.pointer) : pathOf(first.pointer);
    const remarks = [count > 1 && `×${count}`, first.assumed && 'assumed'].filter(Boolean).join(', ');
    page.paragraph(mark, `${place && `${place}: `}${first.note}${remarks && ` (${remarks})`}`);
  }
  if (groups.size > MOST_LINES) page.paragraph(mark, `and ${groups.size - MOST_LINES} more`);
}
