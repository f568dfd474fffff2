import { createReadStream, openSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { fileError } from '../input/files.js';
import { UsageError } from '../usage-error.js';
import { readEntries } from './entries.js';
import { splitLines } from './lines.js';

export interface ListSource {
  lines: AsyncIterable<string>;
  /** Also ends a read that is waiting for more input. */
  close(): void;
}

/** Opens a file, or standard input for `-`. */
export function openList(path: string): ListSource {
  const refusal = (error: unknown) => (error instanceof UsageError ? error : fileError('read the list', path, error));
  let stream: Readable;
  try {
    stream = path === '-' ? process.stdin : createReadStream(path, { fd: openSync(path, 'r') });
  } catch (error) {
    throw refusal(error);
  }
  async function* lines() {
    try {
      yield* splitLines(stream.setEncoding('utf8'));
    } catch (error) {
      throw refusal(error);
    }
  }
  return { lines: lines(), close: () => void stream.destroy() };
}

/** How many reports a list will give. Only a regular file can be read twice to find out. */
export async function countEntries(path: string, signal: AbortSignal): Promise<number | undefined> {
  if (path === '-' || !statSync(path).isFile()) return undefined;
  const entries = readEntries(splitLines(createReadStream(path, { encoding: 'utf8', signal })));
  let count = 0;
  while (!(await entries.next()).done) count++;
  return count;
}
