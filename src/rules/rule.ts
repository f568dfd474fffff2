import type { CheckedCard } from '../card/validate.js';
import type { Cause } from '../causes/cause.js';
import type { Causes } from '../causes/index.js';
import type { Evidence } from '../evidence.js';
import type { Policy } from '../input/settings.js';
import type { Exchange } from '../net/exchange.js';
import type { Platform } from '../platforms/platform.js';
import type { Obstacle, Prediction } from '../predictions/obstacle.js';
import type { Category, Severity, Verdict } from '../report.js';
import type { Repair } from './repair.js';

/** Worst first. */
export const SEVERITIES: Severity[] = ['error', 'warning', 'info'];

/** What rules read: the evidence, and what has been concluded from it before them. */
export interface Context extends Evidence {
  policy: Policy;
  causes: Causes;
  predictions: Prediction[];
  /** From the application outwards. */
  stack: Platform[];
}

/** A finding as its rule gives it, before it is folded, placed and made safe to show. */
export interface RuleFinding {
  /** What was found. */
  message: string;
  /** The proof, and why it matters. It names no client as failing: `stops` adds those that do. */
  detail?: string | undefined;
  fix: string;
  /**
   * Which of its rule's faults this is, made of codes and names but never of wording or timings. With the rule's id
   * it is the finding's key: findings with one key are folded together, and a baseline accepts only its own keys.
   */
  kind?: string | undefined;
  /** The skill ids, interface URLs or fields that have this fault. */
  subjects?: string[] | undefined;
  /** Where it differs from the rule's own. */
  severity?: Severity | undefined;
  /** What it counts as in the grade, when the user's own wishes made it worse. */
  gradedAs?: Severity | undefined;
  /** The best grade that an agent with this finding can get, where that differs from the rule's. */
  cap?: 'C' | undefined;
  /** The cause that it puts into words. */
  cause?: Cause | undefined;
  /** The id of the interface that it is about. */
  interface?: string | undefined;
  /** Picks the obstacles that are this fault. The clients that meet one are named in the finding. */
  stops?: ((obstacle: Obstacle) => boolean) | undefined;
  /** It is an error if it stops an official JavaScript, Python or Go client. */
  isErrorIfItStops?: boolean;
  /** Into the card, with the spec's casing. */
  pointer?: string | undefined;
  /** Into the card's text, when it is not JSON. */
  offset?: number;
  /** The exchange that the finding's curl line repeats. */
  exchange?: Exchange | undefined;
  /** The card's text at that place must not be shown. */
  isSecret?: boolean;
  /** It only follows from the agent being broken, and is dropped when another finding says that. */
  isConsequence?: boolean;
  /** How many faults it stands for, when more than one. */
  count?: number;
  /** What `fix` does about it, with undefined for each part that has no one right answer. */
  repairs?: () => (Repair | undefined)[];
}

/** The findings, which are none for a pass; or why it could not be tested; or undefined where the rule does not apply. */
export type CheckResult = RuleFinding[] | { notTested: string } | undefined;

export interface RuleInfo<Id extends string = string> {
  /** Part of the contract: never renamed. */
  id: Id;
  severity: Severity;
  /** The causes that it puts into words, the usual one first. */
  causes?: Cause[];
  /** The best grade that an agent with this finding can get. */
  cap?: 'C';
  /** The section of spec 1.0. */
  spec?: string;
  summary: string;
  /** Why it matters, its usual cause, and when its severity differs. */
  explanation: string;
  /** The agent is down or cannot be reached, which no baseline accepts. */
  isOutage?: boolean;
  /** It depends on the user's own wishes, so it fails the gate and leaves the grade alone. */
  isWish?: boolean;
  /** Each of its findings is about something that the user wrote, and is shown however many there are. */
  isNeverFolded?: boolean;
  /** It is about the agent, so a second view of its card is not held to it again. */
  isOfWholeAgent?: boolean;
}

export interface Rule<Id extends string = string> extends RuleInfo<Id> {
  check(context: Context): CheckResult;
}

export interface CategorisedRule extends Rule {
  category: Category;
  /** That of its usual cause. */
  verdict: Verdict | undefined;
}

/** A rule that applies whenever there is a card. */
export function cardRule<const Id extends string>(
  rule: RuleInfo<Id> & { check(card: CheckedCard, context: Context): CheckResult },
): Rule<Id> {
  return { ...rule, check: (context) => context.card && rule.check(context.card, context) };
}

/** For checks that give one finding at most. */
export function findingIf(condition: unknown, finding: () => RuleFinding): RuleFinding[] {
  return condition ? [finding()] : [];
}

/** For `stops`: obstacles of these codes. */
export function anyOf(...codes: Obstacle['code'][]): (obstacle: Obstacle) => boolean {
  return ({ code }) => codes.includes(code);
}

/** For `stops`: a client refuses the card at, inside or around one of these places. */
export function refusalsAt(places: { pointer: string }[]): (obstacle: Obstacle) => boolean {
  const isWithin = (inner: string, outer: string) => inner === outer || inner.startsWith(`${outer}/`);
  return ({ pointer: refused }) =>
    refused !== undefined && places.some(({ pointer }) => isWithin(pointer, refused) || isWithin(refused, pointer));
}
