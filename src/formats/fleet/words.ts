/** What every format of the fleet report says, as plain text. Its reader may never have run a scan. */

import { grouped } from '../../grouped.js';
import type { ProbeLevel, Verdict } from '../../report.js';
import { listOf, plural } from '../../text/phrases.js';
import { timeOf } from '../facts.js';
import type { Agent } from './agent.js';
import type { Cause, Harm } from './causes.js';
import type { Result } from './result.js';
import type { Tally } from './tally.js';

const MEANINGS: Record<Verdict, string> = {
  callable: 'Answered a real message.',
  broken: 'Has a card, but callers that follow it fail.',
  unverified: 'Not shown to work, nor to be broken.',
  unreachable: 'Its card could not be fetched.',
  'no-card': 'Publishes no A2A card.',
};

const DEPTHS: Record<ProbeLevel, string> = {
  full: 'with a real message plus conformance checks',
  message: 'with a real message',
  ping: 'with a ping only',
  none: 'by the card alone',
};

const OTHER_RESULTS: Record<Exclude<Result, 'passed'>, string> = {
  failed: 'failed',
  'has errors': 'had errors that the gate lets pass',
  changed: 'only changed',
};

const HEADINGS: Record<Harm, (agents: string) => string> = {
  down: (agents) => `Why ${agents} cannot be called`,
  failing: (agents) => `Errors and failed checks, in ${agents}`,
  unproven: (agents) => `Why ${agents} could not be verified`,
  warning: (agents) => `Warnings, for ${agents}`,
};

/** The causes under a heading for each harm. */
export function byHeading(causes: Cause[]): { heading: string; harm: Harm; causes: Cause[] }[] {
  return [...grouped(causes, ({ harm }) => harm)].map(([harm, own]) => {
    const { size } = new Set(own.flatMap(({ agents }) => agents));
    return { heading: HEADINGS[harm](plural(size, 'agent')), harm, causes: own };
  });
}

/** The one thing to take away. A scan that sent no message cannot count the callable. */
export function fleetHeadline({ targets, verdicts, probes }: Tally): string {
  const callable = verdicts.get('callable') ?? 0;
  const down = targets - callable - (verdicts.get('unverified') ?? 0);
  const all = plural(targets, 'agent');
  if (!probes.has('ping') && !probes.has('none')) return `${callable} of ${all} can be called`;
  return down > 0 ? `${down} of ${all} cannot be called` : `${all}, and none found broken`;
}

/** The first three are always there: that none is broken is news too. */
export function verdictCounts({ verdicts }: Tally): { verdict: Verdict; count: number; meaning: string }[] {
  return (Object.keys(MEANINGS) as Verdict[])
    .map((verdict) => ({ verdict, count: verdicts.get(verdict) ?? 0, meaning: MEANINGS[verdict] }))
    .filter(({ count }, index) => count > 0 || index < 3);
}

export function fleetTitle(tally: Tally): string {
  const counts = verdictCounts(tally).map(({ verdict, count }) => `${count} ${verdict.replace('no-', 'with no ')}`);
  return `${plural(tally.targets, 'agent')}: ${counts.join(', ')}`;
}

/** When the scan ran, and how far it looked. */
export function circumstances({ first, last, probes, verdicts }: Tally): string {
  const [from, to] = [timeOf(first), timeOf(last)];
  const isOneDay = from.slice(0, 10) === to.slice(0, 10);
  const when = from === to ? from : `${from} to ${isOneDay ? to.slice(11) : to}`;
  const depths = (Object.keys(DEPTHS) as ProbeLevel[])
    .filter((level) => probes.has(level))
    .map((level) => (probes.size > 1 ? `${probes.get(level)} ${DEPTHS[level]}` : DEPTHS[level]));
  const isShallow = (probes.has('ping') || probes.has('none')) && verdicts.has('unverified');
  const caveat = isShallow ? ' Only a real message (--probe message) can show that an agent is callable.' : '';
  return `Scanned ${when} UTC, ${listOf(depths)}.${caveat}`;
}

export function results({ results: counts, tests, testsPassed, changes }: Tally): string {
  const all = changes.gone > 0 ? 'All that were scanned' : 'All';
  const others = Object.entries(OTHER_RESULTS).flatMap(([result, words]) => {
    const count = counts.get(result as Result);
    return count ? `${count} ${words}` : [];
  });
  const gate = `${listOf([`${others.length > 0 ? (counts.get('passed') ?? 0) : all} passed the checks`, ...others])}.`;
  return tests > 0 ? `${gate} ${testsPassed} of ${plural(tests, 'test')} passed.` : gate;
}

/** What `--since` found, if anything was compared. */
export function changeSummary({ changes }: Tally): string | undefined {
  const { unchanged, changed, breaking, added, gone, since } = changes;
  const when = since && ` since ${timeOf(since)} UTC`;
  if (changed + added + gone === 0) return unchanged > 0 ? `No change${when}.` : undefined;
  const parts = [
    `${changed} changed${breaking > 0 ? ` (${breaking} with a breaking change)` : ''}`,
    added > 0 && `${added} new`,
    gone > 0 && `${gone} gone`,
    `${unchanged} unchanged`,
  ];
  return `Agents${when}: ${parts.filter(Boolean).join(', ')}.`;
}

export function notCompared({ changes }: Tally): string[] {
  return [...changes.notCompared]
    .map(([what, count]) => `Not compared, for ${plural(count, 'agent')}: ${what}.`)
    .sort();
}

/** Its reasons, less what its changes have said. */
export function reasonsOf({ reasons, changes = [] }: Agent): string[] {
  return reasons.filter(
    (reason) =>
      !changes.some(({ kind, message }) => (kind === 'verdict' || kind === 'fault-new') && message.endsWith(reason)),
  );
}

export function gradeCounts({ grades }: Tally): [grade: string, count: number][] {
  // The mark after the letter sorts A+ before A.
  const rank = (grade: string) => grade.padEnd(2, '~');
  return [...grades].sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1));
}

export function labelOf({ name, target }: Agent): string {
  return name ? `${name} (${target})` : target;
}

export function exampleOf({ example, found }: Cause): string | undefined {
  return example && `For example, ${labelOf(example)}${found ? `: ${found}` : ':'}`;
}

export function testResults({ tests }: Agent): string | undefined {
  if (!tests) return undefined;
  const { count, failed } = tests;
  const names = failed.length > 0 ? `; failed: ${listOf(failed)}` : '';
  return `${count - failed.length} of ${plural(count, 'test')} passed${names}`;
}
