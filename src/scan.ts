import { type Gathered, gather, nothingBut } from './gather/gather.js';
import type { Surroundings } from './gather/online.js';
import { createJob, type Job, readSettings, type Settings, type Since } from './input/settings.js';
import type { ScanOptions } from './options.js';
import type { Report } from './report.js';
import { UsageError } from './usage-error.js';

/** Checks the options once, for any number of scans. Throws a `UsageError` for a wrong one. */
export async function prepare(options: ScanOptions): Promise<Settings> {
  const settings = readSettings(options);
  if (settings.gate.ignore.length > 0) settings.gate.ignore.forEach((await import('./rules/catalog.js')).ruleById);
  if (options.file !== undefined)
    settings.file = (await import('./input/attachment.js')).readAttachment('--file', options.file);
  if (options.tests !== undefined) settings.tests = (await import('./input/tests.js')).readTests(options.tests);
  if (options.baseline !== undefined)
    settings.gate.baseline = (await import('./input/baseline.js')).readBaseline(options.baseline);
  const { requiredClients } = settings.gate;
  if (requiredClients.length > 0) settings.wanted = (await import('./clients/required.js')).wantedBy(requiredClients);
  return settings;
}

/** Reads each `since` once, for all the agents that share it. */
export async function withEarlier<Own extends Settings>(all: Own[], { isList = false } = {}): Promise<Own[]> {
  const read = new Map<Settings['since'], Since>();
  for (const { since, jwks, pins, timeoutMs } of all) {
    if (since === undefined || read.has(since)) continue;
    const names = isList ? [] : all.filter((one) => one.since === since).map(({ name }) => name);
    const settings = { ...readSettings({}), jwks, pins, timeoutMs };
    const scanCard = (text: string) =>
      runJob(createJob({ kind: 'bytes', label: 'card', bytes: Buffer.from(text) }, settings));
    read.set(since, await (await import('./changes/read-earlier.js')).readEarlier(since, names, scanCard));
  }
  return all.map((settings) => ({ ...settings, earlier: read.get(settings.since) }));
}

/** After the scans of a whole project or list. Only a `since` that they all share can tell what is missing. */
export function goneFrom(all: Settings[]): Iterable<Report> {
  const [first] = all;
  return first?.earlier && all.every(({ earlier }) => earlier === first.earlier) ? first.earlier.gone(first.gate) : [];
}

/** One target, from evidence to report. Whatever the target does, it ends in a report. */
export async function runJob(job: Job, surroundings: Surroundings = {}): Promise<Report> {
  const gathered = await gather(job, surroundings);
  surroundings.signal?.throwIfAborted();
  return reportOn(gathered, job);
}

/** For one target of several: a fault of ours spoils its report, and costs the others nothing. */
export function runJobAmongOthers(job: Job, surroundings: Surroundings): Promise<Report> {
  return runJob(job, surroundings).catch((error: unknown) => {
    surroundings.signal?.throwIfAborted();
    if (error instanceof UsageError) throw error;
    const stack = (error instanceof Error && error.stack) || String(error);
    return reportOn(nothingBut({ kind: 'crash', stack }, job), job);
  });
}

export async function reportOn({ evidence, secrets }: Gathered, job: Job): Promise<Report> {
  return (await import('./assemble/report.js')).assembleReport(evidence, job, secrets);
}
