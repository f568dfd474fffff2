import { parseListedTarget, parseTarget } from './input/target.js';
import type { ScanOptions } from './options.js';
import type { Report } from './report/types.js';
import { prepare, scanTarget } from './scan.js';

export type { ListOptions, ScanOptions } from './options.js';
export type * from './report/types.js';
export { UsageError } from './usage-error.js';

/**
 * Scans a domain, a URL or a card file. A target that is down or broken gives a report like any other;
 * the promise rejects only with a `UsageError`, or when `signal` aborts.
 */
export async function scan(target: string, options: ScanOptions = {}): Promise<Report> {
  return scanTarget((options.untrusted ? parseListedTarget : parseTarget)(target), await prepare(options), options);
}

/** Scans a card that you already have, as an object, as text or as bytes. Like a file, it is not called by default. */
export async function scanCard(card: object | string | Uint8Array, options: ScanOptions = {}): Promise<Report> {
  const bytes =
    card instanceof Uint8Array ? card : Buffer.from(typeof card === 'string' ? card : JSON.stringify(card, null, 2));
  return scanTarget({ kind: 'bytes', label: 'card', bytes }, await prepare(options), options);
}
