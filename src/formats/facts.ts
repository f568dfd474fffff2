/** What the formats say in the same words. All of it is plain text, which each format escapes in its own way. */

import { grouped } from '../grouped.js';
import type { CardSummary, Finding, InterfaceResult, Report, Severity, TestResult } from '../report.js';
import { duration, plural } from '../text/phrases.js';

/** The card and the stack, for the line under the verdict. */
export function agentFacts({ card, stack = [] }: Report): string {
  return [card && cardFacts(card), stack.length > 0 && `on ${stack.join(', ')}`].filter(Boolean).join(' · ');
}

function cardFacts({ name, version, protocolVersions, skillCount }: CardSummary): string {
  const title = [name ?? 'Unnamed agent', version].filter(Boolean).join(' ');
  const versions = protocolVersions.length > 0 ? `A2A ${protocolVersions.join(' and ')}` : 'no A2A version';
  return [title, versions, plural(skillCount, 'skill')].join(' · ');
}

export function title({ name, target }: Report): string {
  return name === undefined ? target : `${name} (${target})`;
}

export function testStatus({ passed, turns }: TestResult): 'passed' | 'failed' | 'not run' {
  return passed ? 'passed' : turns.length > 0 ? 'failed' : 'not run';
}

export function testMs({ turns }: TestResult): number {
  return turns.reduce((sum, { ms }) => sum + ms, 0);
}

/** How each turn ended, and the last answer. */
export function testFacts(test: TestResult): string {
  const excerpt = test.turns.at(-1)?.excerpt;
  const states = test.turns.map(({ state }) => state).join(', then ');
  return states && `${states} in ${duration(testMs(test))}${excerpt ? `: "${excerpt}"` : ''}`;
}

export function outcome({ passed, findings, checks, ms }: Report): string {
  const count = (severity: Severity) => plural(findings.filter((one) => one.severity === severity).length, severity);
  const facts = [
    count('error'),
    count('warning'),
    `${plural(checks.passed.length, 'check')} passed`,
    checks.notTested.length > 0 && `${checks.notTested.length} not tested`,
    duration(ms),
  ];
  return `${passed ? 'Passed' : 'Failed'}: ${facts.filter(Boolean).join(', ')}.`;
}

/** Sentences on the gate, the cap, the baseline and repairs. */
export function remarks(report: Report): string[] {
  const { cap, checks, resolved, findings } = report;
  const repairable = findings.filter((finding) => finding.repairable).length;
  return [
    ...report.gate.map((reason) => `The gate failed because ${reason}.`),
    report.passed &&
      report.verdict !== 'no-card' &&
      findings.some(({ severity, accepted }) => severity === 'error' && !accepted) &&
      `It passes only because of --fail-on ${report.since ? 'change or never' : 'never'}.`,
    cap && cap.grade !== 'F' && `The grade is capped at ${cap.grade} by ${cap.cause}.`,
    isUnproven(report) &&
      'A card needs a running agent behind it: published without one, it gets an F. To call yours, add --probe message, or --endpoint URL if it is not deployed yet.',
    checks.notTested.some(({ rule }) => rule === 'conformance-push-delivery') &&
      'The delivery of push notifications was not tested. To test it, add --webhook URL.',
    resolved.length > 0 && `Fixed since the baseline: ${[...new Set(resolved.map(({ rule }) => rule))].join(', ')}.`,
    repairable > 0 &&
      `"a2a-scan fix" can repair ${plural(repairable, 'finding')}${report.source === 'file' ? '; add --write to save the result' : ', and prints the result'}.`,
  ].filter((remark) => typeof remark === 'string');
}

/** A card on its own whose grade looks like good news. */
function isUnproven({ source, probe, grade }: Report): boolean {
  return source !== 'remote' && probe === 'none' && (grade === 'A' || grade === 'B');
}

/** All that fails the gate, in a few words each: rule ids, then other reasons. */
export function gateFailures({ findings, gate }: Report): string[] {
  return [...new Set(findings.filter(({ failsGate }) => failsGate).map(({ rule }) => rule)), ...gate];
}

/** Only a card that is all on one line has anything on its first, and there the number says nothing. */
export function lineLabel(line: number): string {
  return line > 1 ? String(line) : '';
}

export function headline({ message, count, accepted }: Finding): string {
  const notes = [count > 1 && `×${count}`, accepted && `accepted: ${accepted}`].filter(Boolean).join(', ');
  return notes ? `${message} (${notes})` : message;
}

/** A whole finding, for the formats that have one message for it. */
export function findingText(finding: Finding): string {
  const { detail, fix, curl } = finding;
  return [headline(finding), detail, `Fix: ${fix}`, curl && `See it: ${curl}`].filter(Boolean).join('\n');
}

/** How the agent answered on an interface, if it did. */
export function replyFacts({ reply, stream }: InterfaceResult): string | undefined {
  if (!reply) return undefined;
  const streamed = stream ? `, streamed ${plural(stream.events, 'event')}` : '';
  return `Answered in ${duration(reply.ms)} (${reply.state}${streamed})${reply.excerpt && `: "${reply.excerpt}"`}`;
}

/** The rules that could not be tested, by reason. */
export function untested({ checks }: Report): [reason: string, rules: string[]][] {
  return [...grouped(checks.notTested, ({ reason }) => reason)].map(([reason, own]) => [
    reason,
    own.map(({ rule }) => rule),
  ]);
}

/** To the minute, in UTC. */
export function timeOf(timestamp: string): string {
  return timestamp.slice(0, 16).replace('T', ' ');
}
