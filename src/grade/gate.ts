import { type KnownFinding, targetKey } from '../input/baseline.js';
import { type GateSettings, GRADES } from '../input/settings.js';
import type { Finding, Report } from '../report/types.js';
import { ruleById } from '../rules/catalog.js';
import { listOf } from '../text/phrases.js';

type Gated = Pick<Report, 'target' | 'verdict' | 'grade' | 'findings' | 'checks'>;

/** Marks the findings that the user has accepted, and says why the gate fails, if it does. */
export function applyGate(report: Gated, gate: GateSettings): Pick<Report, 'passed' | 'gate' | 'resolved'> {
  const known = gate.baseline?.get(targetKey(report.target)) ?? [];
  for (const finding of report.findings) {
    if (gate.ignore.includes(finding.rule)) finding.accepted = 'ignored';
    else if (isKnown(finding, known)) finding.accepted = 'baseline';
  }
  const reasons = gateReasons(report, gate);
  const resolved = known
    .filter(({ rule }) => report.checks.passed.includes(rule))
    .map(({ rule, subjects }) => ({ rule, subjects }));
  return { passed: reasons.length === 0, gate: reasons, resolved };
}

function isKnown({ rule, severity, subjects }: Finding, known: KnownFinding[]): boolean {
  const isOutage = severity === 'error' && ruleById(rule).isOutage;
  // A warning that has become an error is new.
  const earlier = known.filter((one) => one.rule === rule && (one.severity === severity || one.severity === 'error'));
  const earlierSubjects = new Set(earlier.flatMap((one) => one.subjects));
  return !isOutage && earlier.length > 0 && subjects.every((subject) => earlierSubjects.has(subject));
}

function gateReasons(
  { verdict, grade, findings }: Gated,
  { failOn, minGrade, requireCallable, allowNoCard }: GateSettings,
): string[] {
  if (verdict === 'unreachable') return ['the card could not be fetched'];
  if (verdict === 'no-card' && allowNoCard) return [];
  const failing = { error: ['error'], warning: ['error', 'warning'], never: [] }[failOn] as string[];
  const rules = new Set(
    findings.filter(({ severity, accepted }) => failing.includes(severity) && !accepted).map(({ rule }) => rule),
  );
  return [
    rules.size > 0 && listOf([...rules], 5),
    minGrade && (!grade || GRADES.indexOf(grade) > GRADES.indexOf(minGrade)) && `the grade is below ${minGrade}`,
    requireCallable && verdict !== 'callable' && 'the agent is not shown to be callable',
  ].filter((reason) => typeof reason === 'string');
}
