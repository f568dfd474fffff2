import { isGone } from '../../changes/gone.js';
import type { Finding, Grade, Report, ReportedChange, Verdict } from '../../report.js';
import { wasCompared } from '../changes.js';
import { type Result, resultOf } from './result.js';

/** The little that a fleet report keeps of one target. */
export interface Agent {
  /** Its place in the run. */
  index: number;
  target: string;
  name: string | undefined;
  /** The name is the user's own, and so enough to tell it from the others. */
  isLabelled: boolean;
  verdict: Verdict | 'gone';
  grade: Grade | null;
  score: number | null;
  passed: boolean;
  result: Result;
  /** Why it is not callable or fails the gate; or else its worst warning. */
  reasons: string[];
  /** What to do about the first reason. */
  fix: string | undefined;
  /** The rules of all its causes. */
  rules: string;
  tests: { count: number; failed: string[] } | undefined;
  /** Undefined when it was not compared. */
  changes: ReportedChange[] | undefined;
}

const WORST_FIRST: Agent['verdict'][] = ['broken', 'unreachable', 'no-card', 'unverified', 'callable', 'gone'];
const RESULTS: Result[] = ['failed', 'has errors', 'changed', 'passed'];

/** `faults` are the findings that count as causes, most harmful first. */
export function agentOf(report: Report, index: number, faults: Finding[]): Agent {
  const { target, verdict, grade, score, passed, tests } = report;
  const result = resultOf(report);
  // An old warning would read as the reason for the change.
  const [worst] = result === 'changed' ? [] : faults;
  const failing = faults.find(({ failsGate }) => failsGate);
  const gate = verdict === 'unreachable' ? [] : report.gate.map((reason) => `The gate failed because ${reason}`);
  return {
    index,
    target,
    name: report.name ?? report.card?.name ?? undefined,
    isLabelled: report.name !== undefined,
    verdict: isGone(report) ? 'gone' : verdict,
    grade,
    score,
    passed,
    result,
    reasons: [...new Set([worst?.message ?? [], failing?.message ?? [], gate].flat())],
    fix: worst?.fix,
    rules: [...new Set(faults.map(({ rule }) => rule))].join(', '),
    tests: tests?.length
      ? { count: tests.length, failed: tests.filter((test) => !test.passed).map(({ name }) => name) }
      : undefined,
    changes: wasCompared(report) ? report.changes : undefined,
  };
}

export function needsAttention({ result, verdict, changes = [] }: Agent): boolean {
  return result !== 'passed' || verdict === 'broken' || verdict === 'unreachable' || changes.length > 0;
}

/** 2 for a breaking change, and 1 for any other. */
function upheaval({ changes = [] }: Agent): number {
  return changes.some(({ breaking }) => breaking) ? 2 : Math.min(changes.length, 1);
}

/** The same order whichever scan finished first. */
export function worstFirst(a: Agent, b: Agent): number {
  return (
    Number(needsAttention(b)) - Number(needsAttention(a)) ||
    WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) ||
    RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result) ||
    upheaval(b) - upheaval(a) ||
    (a.score ?? 0) - (b.score ?? 0) ||
    inNaturalOrder(sortNameOf(a), sortNameOf(b))
  );
}

function sortNameOf({ isLabelled, name, target }: Agent): string {
  return isLabelled ? `${name} ${target}` : target;
}

/** Made when two agents are first compared, since it takes milliseconds and one scan has no use for it. */
let collator: Intl.Collator | undefined;

/** a2 comes before a10. */
function inNaturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}
