import { duration, plural } from '../../text/phrases.js';
import type { View } from '../format.js';
import type { Finding, Grade, Report } from '../types.js';
import { writeClients } from './clients.js';
import { writeChecksAndExchanges, writeSignatures, writeSkills } from './details.js';
import { writeFindings } from './findings.js';
import { writeInterfaces } from './interfaces.js';
import { Page } from './page.js';

export const GRADE_COLOURS = {
  'A+': 'green',
  A: 'green',
  B: 'green',
  C: 'yellow',
  D: 'red',
  F: 'red',
} as const satisfies Record<Grade, string>;

/** The answer first, then the worst finding. */
export function renderReport(report: Report, view: View): string {
  const page = new Page(view);
  const { paint } = page;
  const { grade, score, card, findings } = report;

  const badge = paint.bold[grade ? GRADE_COLOURS[grade] : 'red']((grade ?? '-').padEnd(2));
  page.paragraph(`${badge} `, `${paint.bold(report.target)} ${report.summary}`, score === null ? '' : `${score}/100`);
  if (card) {
    const title = [card.name ?? 'Unnamed agent', card.version].filter(Boolean).join(' ');
    const versions = card.protocolVersions.length > 0 ? `A2A ${card.protocolVersions.join(' and ')}` : 'no A2A version';
    page.paragraph(
      '   ',
      [title, versions, plural(card.skillCount, 'skill'), report.tls?.version].filter(Boolean).join(' · '),
    );
  }

  writeInterfaces(page, report.interfaces);
  writeSignatures(page, report);
  const isWhole = ({ severity, accepted, rule }: Finding) =>
    view.verbose || (!accepted && (severity !== 'info' || rule === report.cap?.cause));
  writeFindings(page, findings, isWhole);
  writeSkills(page, report);
  writeClients(page, report, view.verbose);
  if (view.verbose) writeChecksAndExchanges(page, report);
  writeFooter(page, report);
  return page.toString();
}

function writeFooter(page: Page, { findings, checks, cap, passed, gate, resolved, ms }: Report): void {
  const count = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  const repairable = findings.filter((finding) => finding.repairable).length;
  page.gap();
  if (resolved.length > 0)
    page.paragraph('', `Fixed since the baseline: ${[...new Set(resolved.map(({ rule }) => rule))].join(', ')}.`);
  if (repairable > 0) page.paragraph('', `"a2a-scan fix" can repair ${plural(repairable, 'finding')}.`);
  const facts = [
    plural(count('error'), 'error'),
    plural(count('warning'), 'warning'),
    `${plural(checks.passed.length, 'check')} passed`,
    checks.notTested.length > 0 && `${checks.notTested.length} not tested`,
    duration(ms),
  ];
  const outcome = passed ? page.paint.green('Passed') : page.paint.red('Failed');
  page.paragraph('', `${outcome}: ${facts.filter(Boolean).join(', ')}.`);
  if (cap && cap.grade !== 'F') page.paragraph('', `The grade is capped at ${cap.grade} by ${cap.cause}.`);
  // Failing findings are in plain sight above; other reasons are not.
  for (const reason of gate.filter(
    (one) => one.startsWith('the ') && findings.every(({ severity }) => severity !== 'error'),
  )) {
    page.paragraph('', `The gate failed because ${reason}.`);
  }
}
