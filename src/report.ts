/** The report, as `schemas/report.schema.json` describes it. Every string in it is printable and free of secrets. */

export type ProbeLevel = 'none' | 'ping' | 'message' | 'full';
export type Severity = 'error' | 'warning' | 'info';
export type Category = 'discovery' | 'card' | 'endpoint' | 'browser' | 'trust' | 'conformance';
export type InterfaceVerdict = 'callable' | 'broken' | 'unverified';
export type Verdict = InterfaceVerdict | 'no-card' | 'unreachable';
export type Grade = 'A+' | 'A' | 'B' | 'C' | 'D' | 'F';

export interface Report {
  schemaVersion: 1;
  /** `rubric` changes whenever the same findings would score differently. */
  tool: { name: string; version: string; rubric: number };
  target: string;
  /** The user's own label for the agent. */
  name?: string;
  source: 'remote' | 'file' | 'input';
  probe: ProbeLevel;
  startedAt: string;
  ms: number;
  passed: boolean;
  /** Why the gate failed, apart from the findings that say `failsGate`. */
  gate: string[];
  verdict: Verdict;
  /** The verdict as a clause that follows the target's name. */
  summary: string;
  grade: Grade | null;
  score: number | null;
  /** The fault that holds the grade down, whatever else is right. */
  cap: { grade: Grade; cause: string } | null;
  /** A category's score is null when none of its checks ran. */
  categories: { id: Category; score: number | null }[];
  card: CardSummary | null;
  /** What the agent runs on, as far as it shows, from the application outwards. Absent in reports of 0.1.0. */
  stack?: string[];
  interfaces: InterfaceResult[];
  /** The user's tests, when there are any. */
  tests?: TestResult[];
  /** Worst first. */
  findings: Finding[];
  /** Findings of the baseline that are gone. */
  resolved: { rule: string; subjects: string[] }[];
  /** With the option `since`: the breaking ones first. Each is a finding too. */
  changes?: ReportedChange[];
  /** What the changes are measured from. `notCompared` says what was left out, and why. */
  since?: { source: 'report' | 'card' | 'nothing'; startedAt: string | null; notCompared: string[] };
  /** For the next comparison. While the card cannot be read, it is the one that `since` held. */
  snapshot?: Snapshot;
  signatures: SignatureResult[];
  clients: ClientResult[];
  tls: { version: string; expires: string } | null;
  /** What a site without a card publishes instead. */
  offers: { kind: string; url: string }[];
  checks: { passed: string[]; notTested: { rule: string; reason: string }[] };
  exchanges: ExchangeRecord[];
}

export interface CardSummary {
  url: string | null;
  name: string | null;
  version: string | null;
  protocolVersions: string[];
  skillCount: number;
  /** The first thousand. */
  skills: SkillSummary[];
  /** The card's text, when it was asked for. */
  source?: string;
}

export interface SkillSummary {
  id: string;
  name: string;
  /** With the `skills` option. */
  result?: { status: 'answered' | 'failed' | 'not-tested'; detail: string };
}

export interface InterfaceResult {
  url: string;
  /** Where the call went, when `endpoint` replaced the URL. */
  calledUrl?: string;
  binding: string;
  protocolVersion: string;
  tenant?: string;
  preferred: boolean;
  verdict: InterfaceVerdict;
  /** What happened, in a few words. */
  status: string;
  /** `state` is the task's, or "message". */
  reply: { state: string; excerpt: string; ms: number } | null;
  stream?: { events: number; firstEventMs: number | null; state: string | null };
}

export interface TestResult {
  name: string;
  passed: boolean;
  /** What was sent, what was expected and what came; or why the test could not be run. */
  failure?: string;
  /** Those that were sent. `state` is the task's, "message", or "error" when neither came. */
  turns: { state: string; ms: number; excerpt: string }[];
}

export interface Finding {
  rule: string;
  /** The rule and which of its faults this is. It stays the same from scan to scan. Reports of 0.1.0 have none. */
  key?: string;
  /** When a rule has too many faults to show, its last finding stands for the rest. These are their keys. */
  keys?: string[];
  category: Category;
  severity: Severity;
  /** What was found. */
  message: string;
  /** Who it breaks, and the proof. */
  detail?: string;
  fix: string;
  /** Into the card as served. For a missing field, `line` and `column` give the object that lacks it. */
  pointer?: string;
  line?: number;
  column?: number;
  /** The card's text at that place. */
  excerpt?: string;
  /** How many repeats are folded into this finding. */
  count: number;
  /** The skill ids, interface URLs or fields that it is about. */
  subjects: string[];
  /** The ids of the clients that it stops. */
  clients?: string[];
  /** A shell command that shows it. */
  curl?: string;
  /** `a2a-scan fix` can repair it. */
  repairable?: boolean;
  failsGate?: true;
  /** Why the gate lets it pass. */
  accepted?: 'ignored' | 'baseline';
}

export interface ReportedChange {
  kind: ChangeKind;
  breaking: boolean;
  message: string;
}

export type ChangeKind =
  | `${'skill' | 'mode' | 'capability' | 'interface' | 'extension' | 'signature'}-${'added' | 'lost'}`
  | `extension-${'required' | 'optional'}`
  | `client-${'gained' | 'lost'}`
  | `target-${'new' | 'gone'}`
  | 'version'
  | 'version-lost'
  | 'interface-preferred'
  | 'endpoint-moved'
  | 'login'
  | 'key'
  | 'text'
  | 'verdict'
  | 'result'
  | `fault-${'new' | 'gone'}`
  | 'more';

/** What a card means, the same in every version of A2A, layout and order. */
export interface Snapshot {
  /** The card took credentials, so fingerprints stand for its text. */
  isSealed: boolean;
  /** Its wording, and every field that has no place below. */
  fields: Record<string, string>;
  /** The preferred one first. */
  interfaces: { binding: string; version: string; url: string; tenant?: string }[];
  capabilities: string[];
  extensions: Record<string, { required: boolean; details: string }>;
  inputModes: string[];
  outputModes: string[];
  /** Each way in, as all that it takes. */
  logins: string[][];
  schemes: Record<string, string>;
  skills: Record<string, SkillSnapshot>;
  keys: { kid: string | null; jku: string | null; thumbprint: string | null; status: SignatureResult['status'] }[];
  /** The ids of the clients that cannot use such a card. */
  refusedBy: string[];
  /** The card that clients get without `A2A-Version`, where that is another. */
  olderView?: Snapshot;
}

/** Modes and logins are there when the skill has its own. */
export interface SkillSnapshot extends Partial<Pick<Snapshot, 'inputModes' | 'outputModes' | 'logins'>> {
  fields: Record<string, string>;
}

export interface SignatureResult {
  kid: string | null;
  status: 'valid' | 'invalid' | 'unverified';
  alg: string | null;
  /** The canonical form that matched. */
  form: string | null;
  /** `pinned` for the user's own keys, else the URL that the card pointed to. */
  keySource: string | null;
}

export interface ClientResult {
  id: string;
  /** As people know it, such as "Google ADK". Reports of release 0.1.0 have none. */
  name?: string;
  status: 'works' | 'fails' | 'unknown';
  reason: string;
  /** The client option or card change that helps. */
  help?: string;
  /** The release whose behaviour this predicts. */
  measuredOn?: string;
}

export interface ExchangeRecord {
  purpose: string;
  method: string;
  url: string;
  status: number | null;
  error?: string;
  authenticated: boolean;
  startMs: number;
  ms: number;
  /** With `verbose`. Bodies are cut at 4 KiB. */
  request?: { headers: Record<string, string>; body: string };
  response?: { headers: Record<string, string>; body: string };
}
