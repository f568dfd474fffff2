import { setImmediate as nextTurn } from 'node:timers/promises';
import { nothingBut } from '../gather/gather.js';
import type { Surroundings } from '../gather/online.js';
import { createJob, probeLevel, type Settings } from '../input/settings.js';
import { ListResolver } from '../net/dns.js';
import type { ListOptions } from '../options.js';
import type { ProbeLevel, Report } from '../report.js';
import { goneFrom, prepare, reportOn, runJobAmongOthers } from '../scan.js';
import { UsageError } from '../usage-error.js';
import { type BadLine, type Entry, type Lines, originOf, readEntries } from './entries.js';
import { inCompletionOrder } from './schedule.js';

const DEFAULT_CONCURRENCY = 32;
const MOST_CONCURRENCY = 1000;
const PER_ORIGIN = 4;
const READ_AHEAD = 10_000;

export interface ListSettings extends Settings {
  probe: ProbeLevel;
  concurrency: number;
}

export interface ListSurroundings extends Pick<Surroundings, 'signal' | 'onAbandoned'> {
  onBadLine?: (problem: string) => void;
}

export function readConcurrency({ concurrency = DEFAULT_CONCURRENCY }: ListOptions): number {
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MOST_CONCURRENCY) {
    throw new UsageError(`--concurrency must be a whole number from 1 to ${MOST_CONCURRENCY}.`);
  }
  return concurrency;
}

/** Checks the options before any line is read. Throws a `UsageError` for a wrong one. */
export async function prepareList(options: ListOptions): Promise<ListSettings> {
  const concurrency = readConcurrency(options);
  const settings = await prepare(options);
  if (settings.gate.requireCallable && !settings.probe) {
    throw new UsageError('A list is only pinged, so --require-callable would fail every target. Add --probe message.');
  }
  return { ...settings, probe: probeLevel(settings, { kind: 'remote', listed: true }), concurrency };
}

/** One report for each entry of a list, as soon as it is ready, and then one for each target that is gone from it. */
export async function* scanList(
  lines: Lines,
  settings: ListSettings,
  { signal, onBadLine, onAbandoned }: ListSurroundings,
): AsyncGenerator<Report> {
  const { concurrency } = settings;
  const resolver = new ListResolver();
  let isEmpty = true;
  try {
    yield* inCompletionOrder<Entry, Report>(oneATurn(readEntries(lines)), {
      concurrency,
      // Under a low concurrency too, one origin leaves room for others.
      perGroup: Math.min(PER_ORIGIN, Math.ceil(concurrency / 2)),
      readAhead: READ_AHEAD,
      groupOf: (entry) => (entry.kind === 'remote' ? originOf(entry.url) : entry.problem),
      async run(entry, stopped) {
        isEmpty = false;
        if (entry.kind === 'remote')
          return runJobAmongOthers(createJob(entry, settings), {
            signal: stopped,
            lookup: resolver.lookup,
            onAbandoned,
          });
        onBadLine?.(entry.problem);
        return reportBadLine(entry, settings);
      },
      signal,
    });
  } finally {
    resolver.close();
  }
  // An empty list is a failed export more often than the end of every agent.
  if (!isEmpty) yield* goneFrom([settings]);
}

/**
 * A busy process has long turns, so it takes on no more scans than it can serve. More would only wait in memory, and
 * the wait would count as the agents' own time.
 */
async function* oneATurn<Item>(items: AsyncGenerator<Item>): AsyncGenerator<Item> {
  for await (const item of items) {
    yield item;
    await nextTurn();
  }
}

function reportBadLine({ label, problem }: BadLine, settings: ListSettings): Promise<Report> {
  const target = { kind: 'remote', label, url: new URL('about:blank'), listed: true } as const;
  const found = { kind: 'unreachable', failure: { layer: 'target', reason: problem } } as const;
  const job = createJob(target, settings);
  return reportOn(nothingBut(found, job), job);
}
