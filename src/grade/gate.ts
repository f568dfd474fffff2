import { type KnownFinding } from '../input/baseline.js';
import { type GateSettings, GRADES } from '../input/settings.js';
import { agentKey, targetKey } from '../input/target-key.js';
import type { Finding, Report, Severity } from '../report.js';
import { ruleById } from '../rules/catalog.js';
import { isChange } from '../rules/changes.js';
import { hasCrashed } from './exit-code.js';

type Gated = Pick<Report, 'target' | 'verdict' | 'grade' | 'findings' | 'checks' | 'name' | 'tests'>;

const FAILING: Record<GateSettings['failOn'], Severity[]> = {
  error: ['error'],
  warning: ['error', 'warning'],
  change: ['error', 'warning'],
  never: [],
};

/** Marks the findings that are accepted or fail the gate, and says why the gate fails, if it does. */
export function applyGate(report: Gated, gate: GateSettings): Pick<Report, 'passed' | 'gate' | 'resolved'> {
  const recorded = gate.baseline?.get(agentKey(report)) ?? gate.baseline?.get(targetKey(report.target)) ?? [];
  // A change is news each time that it happens.
  const known = recorded.filter((finding) => !isChange(finding));
  const isExcused = report.verdict === 'no-card' && gate.allowNoCard && !report.tests;
  const counts = (finding: Finding) =>
    gate.failOn === 'change'
      ? isChange(finding)
      : report.verdict !== 'unreachable' && (!isExcused || isChange(finding));
  for (const finding of report.findings) {
    if (gate.ignore.includes(finding.rule)) finding.accepted = 'ignored';
    else if (isKnown(finding, report.findings, known)) finding.accepted = 'baseline';
    else if (counts(finding) && FAILING[gate.failOn].includes(finding.severity)) finding.failsGate = true;
  }
  const reasons = isExcused ? [] : gateReasons(report, gate);
  const outage = report.findings.find(
    (finding) => finding.failsGate && isOutage(finding) && known.some(({ rule }) => rule === finding.rule),
  );
  if (outage) reasons.push(`${outage.rule} is an outage, which no baseline accepts`);
  const resolved = known
    .filter(({ rule }) => report.checks.passed.includes(rule))
    .map(({ rule, subjects }) => ({ rule, subjects }));
  return {
    passed: reasons.length === 0 && !report.findings.some(({ failsGate }) => failsGate),
    gate: reasons,
    resolved,
  };
}

function isOutage({ rule, severity }: Finding): boolean {
  return severity === 'error' && ruleById(rule).isOutage === true;
}

function isKnown(finding: Finding, all: Finding[], known: KnownFinding[]): boolean {
  const { rule, severity, subjects, key = rule, keys = [key] } = finding;
  // A warning that has become an error is new.
  const asBad = known.filter((one) => one.severity === severity || one.severity === 'error');
  // Which faults are folded together shifts as others are mended, so each is looked up alone.
  const holders = keys.map((own) => asBad.filter((one) => one.holds(own, finding, all)));
  const earlierSubjects = new Set([...new Set(holders.flat())].flatMap((one) => one.subjects));
  return (
    !isOutage(finding) &&
    holders.every((earlier) => earlier.length > 0) &&
    subjects.every((subject) => earlierSubjects.has(subject))
  );
}

function gateReasons(report: Gated, { failOn, minGrade, requireCallable }: GateSettings): string[] {
  const { verdict, grade } = report;
  if (failOn === 'change' && !hasCrashed(report)) return [];
  if (verdict === 'unreachable') return ['the card could not be fetched'];
  const isBelow = minGrade && (!grade || GRADES.indexOf(grade) > GRADES.indexOf(minGrade));
  return [
    isBelow && `the grade is below ${minGrade}`,
    requireCallable && verdict !== 'callable' && 'the agent is not shown to be callable',
  ].filter((reason) => typeof reason === 'string');
}
