import type { Report } from '../types.js';
import { VERDICT_MARKS } from './interfaces.js';
import type { Page } from './page.js';

const CLIENT_MARKS = { works: VERDICT_MARKS.callable, fails: VERDICT_MARKS.broken, unknown: VERDICT_MARKS.unverified };

export function writeClients(page: Page, { clients }: Report, verbose: boolean): void {
  if (clients.length === 0) return;
  const marked = ({ id, status }: Report['clients'][number]) => {
    const [mark, colour] = CLIENT_MARKS[status];
    return `${page.paint[colour](mark)} ${id}`;
  };
  page.gap();
  page.paragraph('Clients: ', clients.map(marked).join('  '));
  if (verbose) for (const { id, reason, help = '' } of clients) page.paragraph('  ', `${id}: ${reason} ${help}`.trim());
}
