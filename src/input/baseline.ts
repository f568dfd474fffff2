import { jsonOrNothing } from '../json/parse.js';
import { asList, asObject, asText, asTexts, type JsonObject } from '../json/values.js';
import type { ScanOptions } from '../options.js';
import type { Finding } from '../report.js';
import { maskSecrets } from '../text/secrets.js';
import { UsageError } from '../usage-error.js';
import { isSameFault } from './baseline-0.1.js';
import { readOptionFile } from './files.js';
import { agentKey, targetKey } from './target-key.js';

export interface KnownFinding {
  rule: string;
  severity: string;
  subjects: string[];
  /** Whether the fault with this key, in one of a report's findings, is this same fault. */
  holds(key: string, finding: Finding, all: Finding[]): boolean;
}

/** The findings of earlier reports, by `targetKey`. */
export type Baseline = Map<string, KnownFinding[]>;

export function readBaseline(source: NonNullable<ScanOptions['baseline']>): Baseline {
  const baseline: Baseline = new Map();
  for (const entry of typeof source === 'string' ? readReports(source) : [source].flat()) {
    const { schemaVersion, target, name, findings } = asObject(entry);
    if (typeof schemaVersion === 'number' && schemaVersion > 1) {
      throw new UsageError('The baseline was written by a newer a2a-scan. Upgrade, or write it again.');
    }
    if (schemaVersion !== 1 || typeof target !== 'string' || !Array.isArray(findings)) {
      throw new UsageError('The baseline is not an a2a-scan report in UTF-8. Write one with --output json=FILE.');
    }
    const known = asList(findings).map(asObject).map(toKnown);
    if (typeof name === 'string') baseline.set(agentKey({ target, name }), known);
    // Targets that differ only in a masked value cannot be told apart.
    const others = targetKey(target).includes('***') ? baseline.get(targetKey(target)) : undefined;
    baseline.set(targetKey(target), [...(others ?? []), ...known]);
  }
  return baseline;
}

function toKnown({ rule, key, keys, severity, subjects, message }: JsonObject): KnownFinding {
  const held = new Set([key, ...asTexts(keys)]);
  return {
    rule: String(rule),
    severity: String(severity),
    subjects: asTexts(subjects).map(maskSecrets),
    holds: (later, finding, all) =>
      finding.rule === rule &&
      (key === undefined ? isSameFault(asText(message) ?? '', later, finding, all) : held.has(later)),
  };
}

/** One report a line as we write them, or indented as jq and terminals leave them, or a list. */
function readReports(path: string): unknown[] {
  const text = readOptionFile('--baseline', path).trim();
  const whole = jsonOrNothing(text);
  return whole === undefined ? text.split(/(?<=\})\s*\n(?=\{)/).map(jsonOrNothing) : [whole].flat();
}
