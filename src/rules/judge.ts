import { verdictOf } from '../causes/cause.js';
import { findCauses } from '../causes/index.js';
import type { Evidence } from '../evidence.js';
import type { Policy } from '../input/settings.js';
import { predictClients } from '../predictions/index.js';
import type { Obstacle, Prediction } from '../predictions/obstacle.js';
import type { Severity, Verdict } from '../report.js';
import { listOf, sentences } from '../text/phrases.js';
import { findStack, fixOnStack } from './advice.js';
import { LAST_RULE, RULES, symptomsOf } from './catalog.js';
import { type CategorisedRule, type Context, type RuleFinding, SEVERITIES } from './rule.js';

/** A rule's finding with the rule's defaults filled in. */
export interface Raised extends RuleFinding {
  rule: CategorisedRule;
  severity: Severity;
  /** It words the cause of the agent's verdict. */
  decides: boolean;
  /** The ids of the clients that it stops. */
  clients: string[];
}

export interface Judgement {
  context: Context;
  verdict: Verdict;
  /** Worst first. */
  raised: Raised[];
  passed: CategorisedRule[];
  notTested: { rule: CategorisedRule; reason: string }[];
}

/** Finds the causes and who fails, then has every rule put into words what is its own. It does no I/O. */
export function judge(evidence: Evidence, policy: Policy): Judgement {
  const causes = findCauses(evidence, policy);
  const context: Context = {
    ...evidence,
    policy,
    causes,
    predictions: predictClients(evidence, causes),
    stack: findStack(evidence),
  };
  const judgement: Judgement = { context, verdict: verdictOf(causes.agent), raised: [], passed: [], notTested: [] };
  function run(rules: CategorisedRule[], given: Context): Raised[] {
    const raised: Raised[] = [];
    for (const rule of rules) {
      const result = rule.check(given);
      if (Array.isArray(result)) {
        judgement.passed.push(rule);
        for (const finding of result) raised.push(raise(rule, finding, given));
      } else if (result) judgement.notTested.push({ rule, reason: result.notTested });
    }
    return raised;
  }

  const own = run(
    RULES.filter((rule) => rule !== LAST_RULE),
    context,
  );
  const all = [...own, ...inOlderView(context, own)];
  const kept = withoutSymptoms(all, judgement.verdict);
  const unexplained = context.predictions.map((prediction) => ({
    ...prediction,
    obstacles: prediction.obstacles.filter((obstacle) => !kept.some((finding) => explains(finding, obstacle))),
  }));
  const rest = run([LAST_RULE], { ...context, predictions: unexplained });
  judgement.raised = [...kept, ...rest].sort((a, b) => rank(a) - rank(b));
  const broken = new Set([...all, ...rest].map(({ rule }) => rule));
  judgement.passed = judgement.passed.filter((rule) => !broken.has(rule));
  return judgement;
}

function explains(finding: RuleFinding, obstacle: Obstacle): boolean {
  if (obstacle.interface && finding.interface && obstacle.interface !== finding.interface) return false;
  return finding.stops?.(obstacle) ?? false;
}

function raise(rule: CategorisedRule, finding: RuleFinding, context: Context): Raised {
  const { causes, predictions, card } = context;
  const stopping = ({ obstacles }: Prediction) => obstacles.filter((obstacle) => explains(finding, obstacle));
  const stopped = finding.stops ? predictions.filter((prediction) => stopping(prediction).length > 0) : [];
  const isError =
    finding.isErrorIfItStops && stopped.some(({ isReference, isAddressed }) => isReference && isAddressed);
  // A call that fails, fails for everyone, and so does a search that finds no card.
  const isTelling = stopped.some((prediction) =>
    stopping(prediction).some(({ code, isInStream }) => code !== 'call-fails' || (isInStream && !finding.cause)),
  );
  return {
    ...finding,
    rule,
    severity: isError ? 'error' : (finding.severity ?? rule.severity),
    detail: sentences(finding.detail, card && isTelling && describeStopped(stopped)),
    fix: fixOnStack(finding, rule, context),
    decides: finding.cause === causes.agent && finding.interface === card?.preferred?.id,
    clients: stopped.map(({ id }) => id),
  };
}

function describeStopped(stopped: Prediction[]): string {
  return `It stops the ${listOf(
    stopped.map(({ name }) => name),
    20,
  )} ${stopped.length > 1 ? 'clients' : 'client'}.`;
}

/** What decides the verdict comes first within each severity. */
function rank({ severity, decides, cause, cap, rule }: Raised): number {
  return SEVERITIES.indexOf(severity) * 3 + (decides ? 0 : cause || cap || rule.cap ? 1 : 2);
}

/** Faults that only the card served without `A2A-Version` has. They decide nothing, since that card was not called. */
function inOlderView(context: Context, known: Raised[]): Raised[] {
  if (!context.olderView) return [];
  const view = {
    ...context,
    card: context.olderView,
    probes: [],
    causes: { ...context.causes, interfaces: {}, calls: {} },
  };
  const isNew = (rule: CategorisedRule) => !known.some((finding) => finding.rule === rule);
  return RULES.filter((rule) => rule.category === 'card' && !rule.isOfWholeAgent && isNew(rule)).flatMap((rule) => {
    const result = rule.check(view);
    return (Array.isArray(result) ? result : []).map((finding) => {
      const message = `In the card that clients get without A2A-Version: ${finding.message}`;
      const kind = ['older-view', finding.kind ?? []].flat().join(':');
      return raise(
        rule,
        { ...finding, message, kind, cause: undefined, pointer: undefined, interface: 'older-view' },
        view,
      );
    });
  });
}

function withoutSymptoms(all: Raised[], verdict: Verdict): Raised[] {
  const explained = new Set(
    all.flatMap(({ rule, interface: id }) =>
      symptomsOf(rule.id).flatMap((symptom) => [`${symptom} ${id}`, `${symptom} undefined`]),
    ),
  );
  return all.filter(
    ({ rule, interface: id, isConsequence }) =>
      !(isConsequence && verdict === 'broken') && !explained.has(`${rule.id} ${id}`),
  );
}
