import type { Grade, Report, Severity, Verdict } from '../report/types.js';
import { CATEGORIES } from '../rules/catalog.js';
import type { Judgement, Raised } from '../rules/judge.js';

/** Raise it whenever the same findings would score differently. */
export const RUBRIC = 1;

/** A rule costs its worst finding once, however often it is broken. */
const COST: Record<Severity, number> = { error: 10, warning: 3, info: 0 };
const CATEGORY_COST: Record<Severity, number> = { error: 45, warning: 15, info: 0 };
/** More than all the findings that a dead endpoint can hide, so that breaking an agent never raises its score. */
const BROKEN_COST = 50;

const BANDS: [Grade, least: number, most: number][] = [
  ['A', 90, 100],
  ['B', 80, 89],
  ['C', 70, 79],
  ['D', 60, 69],
  ['F', 0, 59],
];

export function grade(
  verdict: Verdict,
  hasCard: boolean,
  judgement: Judgement,
): Pick<Report, 'grade' | 'score' | 'cap' | 'categories'> {
  const { raised, passed } = judgement;
  const worstOfEachRule = [...new Map(raised.toReversed().map((hit) => [hit.rule, hit])).values()];
  const categories = CATEGORIES.map((id) => {
    const hits = worstOfEachRule.filter(({ rule }) => rule.category === id);
    const ran = hits.length > 0 || passed.some(({ category }) => category === id);
    const isFatal = verdict === 'broken' && hits.some((hit) => hit.verdict === 'broken');
    return { id, score: ran ? (isFatal ? 0 : remainder(hits, CATEGORY_COST)) : null };
  });
  if (verdict === 'no-card' || verdict === 'unreachable') {
    return { grade: null, score: null, cap: null, categories: categories.map(({ id }) => ({ id, score: null })) };
  }

  const cap = lowestCap(verdict, raised);
  const earned = hasCard ? remainder(worstOfEachRule, COST) - (verdict === 'broken' ? BROKEN_COST : 0) : 0;
  const score = Math.max(0, Math.min(earned, BANDS.find(([letter]) => letter === cap?.grade)?.[2] ?? 100));
  const isFlawless = verdict === 'callable' && raised.every(({ severity }) => severity === 'info') && !cap;
  return { grade: isFlawless ? 'A+' : (BANDS.find(([, least]) => score >= least)?.[0] ?? 'F'), score, cap, categories };
}

function remainder(hits: Raised[], cost: Record<Severity, number>): number {
  return Math.max(
    0,
    hits.reduce((score, { severity }) => score - cost[severity], 100),
  );
}

function lowestCap(verdict: Verdict, raised: Raised[]): Report['cap'] {
  const causes: [Grade, Raised | false | undefined][] = [
    ['F', verdict === 'broken' && (raised.find((hit) => hit.verdict === 'broken') ?? raised[0])],
    ['D', raised.find(({ severity }) => severity === 'error')],
    ['C', raised.find(({ rule }) => rule.cap === 'C')],
    ['B', raised.find(({ rule }) => rule.cap === 'B')],
  ];
  for (const [letter, cause] of causes) if (cause) return { grade: letter, cause: cause.rule.id };
  return null;
}
