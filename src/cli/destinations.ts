import { fstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_NAMES } from '../formats/formats.js';
import type { FormatName } from '../formats/types.js';
import { entryAt } from '../input/files.js';
import { readBuildFolder } from '../input/folder.js';
import { filesNamedBy } from '../input/paths.js';
import { oneOf } from '../input/settings.js';
import { quote } from '../text/phrases.js';
import { UsageError } from '../usage-error.js';
import { realPath } from './output-file.js';

/** One format going to one place: a file, or standard output. */
export interface Destination {
  format: FormatName;
  path?: string;
  /** The file is GitHub's: it is added to, and has a limit. */
  isJobSummary?: boolean;
}

export interface OutputFlags {
  format?: string;
  json?: boolean;
  output?: string[];
}

/** `inputs` are the paths that the run will read, beside those that `flags` name. No output may replace one. */
export function readDestinations(flags: OutputFlags, inputs: string[]): Destination[] {
  if (flags.json && flags.format && flags.format !== 'json') throw new UsageError('--json and --format disagree.');
  const files = (flags.output ?? []).map((entry) => {
    const [, format = '', path] = /^([^=]*)=(.+)$/.exec(entry) ?? [];
    if (!path) throw new UsageError('--output needs FORMAT=FILE, such as json=report.json.');
    if (/[\\/]$/.test(path)) throw new UsageError(`--output needs a file, and ${quote(path)} is a folder.`);
    return { format: oneOf('The format of --output', format, FORMAT_NAMES), path };
  });
  const replaced = files.map(({ path }) => path).filter((path) => entryAt(path)?.isFile() ?? true);
  const read = [...inputs, ...filesNamedBy(flags), process.env.NODE_EXTRA_CA_CERTS ?? ''];
  for (const path of replaced) refuseInputs(path, read);
  if (new Set(replaced.map(realPath)).size < replaced.length)
    throw new UsageError('Two --output options name the same file.');

  const asked = [{ format: oneOf('--format', flags.format ?? (flags.json ? 'json' : 'text'), FORMAT_NAMES) }, ...files];
  const summaryPath = asked.some(({ format }) => format === 'github') && process.env.GITHUB_STEP_SUMMARY;
  return summaryPath ? [...asked, { format: 'markdown', path: summaryPath, isJobSummary: true }] : asked;
}

function refuseInputs(output: string, inputs: string[]): void {
  const old = entryAt(output);
  const isOld = (entry: Stats | undefined) => entry?.ino === old?.ino && entry?.dev === old?.dev;
  if (old && inputs.some((input) => isOld(entryRead(input.trim()))))
    throw new UsageError(`--output would overwrite ${quote(output)}, which this run reads. Write to another file.`);
}

/** Of a folder, the run reads the card. */
function entryRead(input: string): Stats | undefined {
  const entry = input === '-' ? fstatSync(0) : entryAt(input);
  const place = input !== '-' && entry?.isDirectory() && readBuildFolder(input).place;
  return place ? entryAt(join(input, place)) : entry;
}

export function needsCardSource(destinations: Destination[]): boolean {
  return destinations.some(({ format }) => format === 'html');
}
