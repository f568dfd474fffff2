import { type Group, grouped } from '../grouped.js';
import type { Raised } from '../rules/judge.js';
import type { RuleFinding } from '../rules/rule.js';
import { sentences } from '../text/phrases.js';

/** The most findings that one rule has at one severity. With more kinds of fault, the last stands for the rest. */
const MOST_OF_ONE_RULE = 8;
const MOST_NAMED = 5;

/** What becomes one finding of the report. */
export interface Fold {
  findings: Group<Raised>;
  /** Its findings by kind of fault. */
  kinds: Group<Raised>[];
}

/** In the order of each fold's first finding. */
export function fold(raised: Raised[]): Fold[] {
  const byFirst = new Map<Raised | undefined, Fold>();
  for (const ofRule of grouped(raised, ({ rule, severity }) => `${rule.id} ${severity}`).values()) {
    const kinds = [...grouped(ofRule, ({ kind }) => kind ?? '').values()];
    const rest = ofRule[0].rule.isNeverFolded ? [] : kinds.splice(MOST_OF_ONE_RULE - 1);
    for (const findings of kinds) byFirst.set(findings[0], { findings, kinds: [findings] });
    const [first, ...others] = rest.flat();
    if (first) byFirst.set(first, { findings: [first, ...others], kinds: rest });
  }
  return raised.flatMap((finding) => byFirst.get(finding) ?? []);
}

/** Repeats share the words of the first. Faults of several kinds share only their rule. */
export function wordsOf({ findings: [first], kinds }: Fold): Pick<RuleFinding, 'message' | 'detail' | 'fix'> {
  if (kinds.length === 1) return first;
  const named = kinds.slice(0, MOST_NAMED).map(([{ message }]) => `${message}.`);
  const hasOneFix = kinds.every(([{ fix }]) => fix === first.fix);
  return {
    message: `${first.rule.summary}, in ${kinds.length} more cases`,
    detail: sentences(...named, kinds.length > MOST_NAMED && `And ${kinds.length - MOST_NAMED} more.`),
    fix: hasOneFix
      ? first.fix
      : `Mend those above, and the next scan gives these their own fixes. The first: ${first.fix}`,
  };
}
