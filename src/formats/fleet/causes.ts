import { verdictOf } from '../../causes/cause.js';
import { culpritOf } from '../../grade/outage.js';
import type { Finding, Report } from '../../report.js';
import { findRule } from '../../rules/catalog.js';
import { ownFindings } from '../changes.js';
import { type Agent, worstFirst } from './agent.js';

/** What a finding does to its agent, most harmful first. */
const HARMS = ['down', 'failing', 'unproven', 'warning'] as const;
export type Harm = (typeof HARMS)[number];

/** One fault that one fix cures, and the agents that have it. */
export interface Cause {
  rule: string;
  harm: Harm;
  title: string;
  /** What was found, where the title does not say it. */
  found: string | undefined;
  fix: string;
  /** Whose finding and fix these are, when those of the others differ in their details. */
  example: Agent | undefined;
  agents: Agent[];
}

interface Group extends Pick<Finding, 'rule' | 'message' | 'fix'> {
  harm: Harm;
  example: Agent;
  agents: Agent[];
  hasOneMessage: boolean;
  hasOneFix: boolean;
}

/** Beyond this many different fixes for one rule, the rest stand together. */
const MOST_FIXES = 8;
/** What differs between agents that need the same fix. */
const DETAILS = /"[^"]*"|\S*[/\d]\S*/g;

/** The findings of a report that are causes, most harmful first. */
export function faultsOf(report: Report): { finding: Finding; harm: Harm }[] {
  const { verdict } = report;
  const culprit = culpritOf(report);
  const harmOf = (finding: Finding): Harm | undefined => {
    const { rule, severity, accepted, failsGate } = finding;
    if (finding === culprit) return 'down';
    if (failsGate || (severity === 'error' && !accepted)) return 'failing';
    if (verdict === 'unverified' && findRule(rule)?.causes?.some((cause) => verdictOf(cause) === 'unverified'))
      return 'unproven';
    return severity === 'warning' && !accepted ? 'warning' : undefined;
  };
  return ownFindings(report)
    .flatMap((finding) => {
      const harm = harmOf(finding);
      return harm ? { finding, harm } : [];
    })
    .sort(byHarm);
}

/** Gathers findings by rule and by fix, since one rule may stand for faults that are cured in different ways. */
export class Causes {
  readonly #byRule = new Map<string, Map<string, Group>>();

  add(agent: Agent, { rule, message, fix }: Finding, harm: Harm): void {
    const byFix = this.#byRule.get(`${harm} ${rule}`) ?? new Map<string, Group>();
    this.#byRule.set(`${harm} ${rule}`, byFix);
    const shape = fix.replace(DETAILS, '').replace(/[\s,]+/g, ' ');
    const key = byFix.has(shape) || byFix.size < MOST_FIXES ? shape : 'others';
    const group = byFix.get(key);
    if (!group) {
      byFix.set(key, {
        rule,
        message,
        fix,
        harm,
        example: agent,
        agents: [agent],
        hasOneMessage: true,
        hasOneFix: true,
      });
    } else if (group.agents.at(-1) !== agent) {
      group.agents.push(agent);
      group.hasOneMessage &&= message === group.message;
      group.hasOneFix &&= fix === group.fix;
      if (worstFirst(agent, group.example) < 0) Object.assign(group, { example: agent, message, fix });
    }
  }

  /** Most harmful first, and then by how many agents have them. */
  sorted(): Cause[] {
    return [...this.#byRule.values()]
      .flatMap((byFix) => [...byFix.values()])
      .map(toCause)
      .sort((a, b) => byHarm(a, b) || b.agents.length - a.agents.length || (a.rule + a.fix < b.rule + b.fix ? -1 : 1));
  }
}

function toCause({ rule, harm, message, fix, example, agents, hasOneMessage, hasOneFix }: Group): Cause {
  const title = hasOneMessage ? message : (findRule(rule)?.summary ?? rule);
  return {
    rule,
    harm,
    title,
    found: hasOneMessage ? undefined : message.replace(`${title}: `, ''),
    fix,
    example: hasOneMessage && hasOneFix ? undefined : example,
    agents: agents.sort(worstFirst),
  };
}

function byHarm(a: { harm: Harm }, b: { harm: Harm }): number {
  return HARMS.indexOf(a.harm) - HARMS.indexOf(b.harm);
}
