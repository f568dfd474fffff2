import type { ChangeKind, Finding, Report, ReportedChange } from '../report.js';
import { changeRules } from '../rules/changes.js';
import { SEVERITIES } from '../rules/rule.js';
import { printableLine } from '../text/printable.js';
import type { Comparison } from './change.js';
import { fingerprint } from './seal.js';

const MOST_OF_A_RULE = 50;

/** These are no edits that somebody chose to make, so the rules' own fixes do not fit them. */
const MISHAPS: ChangeKind[] = ['verdict', 'result', 'fault-new'];
const MISHAP_FIX = 'The other findings give the cause and its fix.';

type Source = NonNullable<Report['since']>['source'];

/** Puts the changes in a report, each with a finding for the gate. The grade is settled, and stays. */
export function addChanges(
  report: Report,
  source: Source,
  startedAt: string | null,
  { changes, notCompared }: Comparison,
): void {
  report.since = { source, startedAt, notCompared };
  report.changes = [];
  const distinct = [...new Map(changes.map((change) => [change.message, change])).values()];
  for (const { id: rule, severity, fix: editFix } of changeRules) {
    const own = shortened(distinct.filter(({ breaking }) => breaking === (severity === 'error')));
    for (const { kind, breaking, message: words } of own) {
      const message = printableLine(words);
      const key = `${rule}:${kind}${fingerprint(message)}`;
      const fix = breaking && MISHAPS.includes(kind) ? MISHAP_FIX : editFix;
      report.changes.push({ kind, breaking, message });
      report.findings.push({ rule, key, category: 'card', severity, message, fix, count: 1, subjects: [] });
    }
    if (own.length === 0 && source !== 'nothing') report.checks.passed.push(rule);
  }
  const rank = ({ severity }: Finding) => SEVERITIES.indexOf(severity);
  report.findings.sort((a, b) => rank(a) - rank(b));
}

function shortened(changes: ReportedChange[]): ReportedChange[] {
  const [next, ...rest] = changes.slice(MOST_OF_A_RULE - 1);
  if (!next || rest.length === 0) return changes;
  const message = `There are ${rest.length + 1} more ${next.breaking ? 'breaking' : 'other'} changes`;
  return [...changes.slice(0, MOST_OF_A_RULE - 1), { kind: 'more', breaking: next.breaking, message }];
}
