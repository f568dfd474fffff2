import { FORMATS } from '../formats/formats.js';
import type { Step } from '../gather/online.js';
import { createJob, type Job } from '../input/settings.js';
import { parseTarget } from '../input/target.js';
import { inGivenOrder } from '../list/schedule.js';
import type { ListOptions } from '../options.js';
import { goneFrom, prepare, runJob, runJobAmongOthers } from '../scan.js';
import { UsageError } from '../usage-error.js';
import { type Destination, needsCardSource, type OutputFlags, readDestinations } from './destinations.js';
import { withSecrets } from './flags.js';
import { interruption, noteAbandoned } from './interrupt.js';
import { Outputs } from './outputs.js';
import { readSince } from './since.js';
import { startSpinner } from './terminal.js';

export interface ScanFlags extends ListOptions, OutputFlags {
  list?: string;
  config?: string;
}

const TARGETS_AT_ONCE = 8;
/** A scan opens about ten connections, and a proxy as many again. nginx starts to drop them near 512. */
const PER_ORIGIN = 8;

/** Scans the targets of the command line, and reports on them in that order. */
export async function runScan(typed: string[], flags: ScanFlags): Promise<number> {
  const destinations = readDestinations(flags, typed);
  const targets = typed.map((target) => parseTarget(target));
  if (targets.filter(({ kind }) => kind === 'stdin').length > 1)
    throw new UsageError('Standard input can be read only once.');
  const settings = await prepare({ ...withSecrets(flags), cardSource: needsCardSource(destinations) });
  const jobs = targets.map((target) => createJob(target, settings));
  return runJobs(jobs, { destinations, concurrency: TARGETS_AT_ONCE });
}

interface Run {
  destinations: Destination[];
  concurrency: number;
  /** Of a project: whether these are all of its agents, so that any other is gone. */
  isWhole?: boolean;
}

/** Runs jobs side by side, and reports on them in their order. */
export async function runJobs(given: Job[], { destinations, concurrency, isWhole }: Run): Promise<number> {
  const readsStdin = given.some(({ target }) => target.kind === 'stdin');
  const jobs = await readSince(given, { destinations, readsStdin, isPart: isWhole === false });
  const usesNetwork = jobs.some(({ target, level }) => level !== 'none' || target.kind === 'remote');

  const outputs = new Outputs(destinations, { verbose: jobs.every(({ verbose }) => verbose), isList: false });
  const signal = usesNetwork ? interruption() : undefined;
  const startWaiting = () => (usesNetwork ? startSpinner() : undefined);
  let spinner = await startWaiting();
  let preparing: Promise<void> | undefined;
  const surroundings = {
    onAbandoned: noteAbandoned,
    // A failure here comes again when the report needs the same code.
    onWaiting: () => void (preparing ??= prepareToReport(destinations).catch(() => {})),
    onStep: (step: Step) => spinner?.say(step),
  };
  const reports = inGivenOrder(jobs, {
    concurrency,
    perGroup: PER_ORIGIN,
    groupOf: ({ target }) => (target.kind === 'remote' ? target.url.origin : target.label),
    run: (job, stopped) => (jobs.length > 1 ? runJobAmongOthers : runJob)(job, { ...surroundings, signal: stopped }),
    signal,
  });
  return outputs.fill(async () => {
    try {
      for await (const report of reports) {
        spinner?.stop();
        await outputs.add(report);
        spinner = outputs.count < jobs.length ? await startWaiting() : undefined;
      }
    } finally {
      spinner?.stop();
    }
    if (isWhole) for (const report of goneFrom(jobs)) await outputs.add(report);
  });
}

/** Work that would otherwise come between the agent's answer and the report. */
async function prepareToReport(destinations: Destination[]): Promise<void> {
  process.getBuiltinModule('node:crypto');
  await Promise.all([import('../assemble/report.js'), ...destinations.map(({ format }) => FORMATS[format]())]);
  (await import('./compile-patterns.js')).compilePatterns();
}
