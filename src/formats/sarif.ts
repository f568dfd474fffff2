import { createHash } from 'node:crypto';
import type { Log, ReportingDescriptor, Result } from 'sarif';
import { VERSION } from '../generated/version.js';
import { targetKey } from '../input/target-key.js';
import type { Report } from '../report.js';
import { findRule } from '../rules/catalog.js';
import { cardPath } from './card-path.js';
import { jsonLine } from './escape.js';
import { ruleFacts } from './explain.js';
import { findingText, title } from './facts.js';
import type { Format } from './format.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;
/** GitHub refuses a run with more results, or a longer description. */
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;

/** One run for all targets. A list's advice is left out, to keep room for its faults. */
export const sarif: Format = ({ isList }) => {
  const results: RuleResult[] = [];
  let leftOut = 0;
  let reachedAny = false;
  return {
    add(report) {
      const found = resultsOf(report).filter(({ level }) => !isList || level !== 'note');
      const kept = found.slice(0, MOST_RESULTS - results.length);
      results.push(...kept);
      leftOut += found.length - kept.length;
      reachedAny ||= report.verdict !== 'unreachable';
      return '';
    },
    end: () => jsonLine(logOf(results, leftOut, reachedAny), 2),
  };
};

type RuleResult = Result & { ruleId: string };

function logOf(results: RuleResult[], leftOut: number, executionSuccessful: boolean): Log {
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map(describeRule);
  const text = `${leftOut} more results were left out: a run holds ${MOST_RESULTS} at most.`;
  const toolExecutionNotifications = leftOut > 0 ? [{ message: { text } }] : [];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'a2a-scan', semanticVersion: VERSION, rules } },
        invocations: [{ executionSuccessful, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}

function describeRule(id: string): ReportingDescriptor {
  const rule = findRule(id);
  if (!rule) return { id };
  return {
    id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.explanation.slice(0, LONGEST_DESCRIPTION) },
    help: { text: `${rule.explanation}\n\n${ruleFacts(rule).join(' · ')}` },
    defaultConfiguration: { level: LEVELS[rule.severity] },
    properties: { tags: [rule.category] },
  };
}

function resultsOf(report: Report): RuleResult[] {
  const path = cardPath(report);
  const target = path ?? targetKey(report.target);
  // GitHub rejects an https: location, so a card that is no file gets a path that stands in for it.
  const uri = path?.split('/').map(encodeURIComponent).join('/') ?? `a2a-scan/${target.replace(/[^\w.-]+/g, '_')}`;
  // For a real file, GitHub's uploader computes its own line hash, and warns of any other.
  const fingerprintName = path ? 'findingKey/v1' : 'primaryLocationLineHash';
  const seen = new Map<string, number>();

  // Code scanning ignores suppressions, and would open an alert for an accepted finding.
  return report.findings
    .filter(({ accepted }) => !accepted)
    .map((finding) => {
      const { rule, key = rule, severity, line = 1, column = 1 } = finding;
      const hash = createHash('sha256')
        .update([key, target, report.name ?? []].flat().join('\n'))
        .digest('hex')
        .slice(0, 16);
      seen.set(hash, (seen.get(hash) ?? 0) + 1);
      const region = path ? { startLine: line, startColumn: column } : { startLine: 1 };
      return {
        ruleId: rule,
        level: LEVELS[severity],
        message: { text: escapeMessage((path ? '' : `${title(report)}: `) + findingText(finding)) },
        locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
        partialFingerprints: { [fingerprintName]: `${hash}:${seen.get(hash)}` },
      };
    });
}

/** Even in a plain message, `[text](url)` is a link and `{0}` a placeholder. */
function escapeMessage(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}
