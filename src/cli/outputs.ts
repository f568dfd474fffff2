import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileError } from '../input/files.js';
import { oneOf } from '../input/settings.js';
import type { Renderer, View } from '../report/format.js';
import { FORMAT_NAMES, FORMATS, type FormatName } from '../report/formats.js';
import type { Report } from '../report/types.js';
import { UsageError } from '../usage-error.js';
import { viewOf } from './terminal.js';

/** One format going to one place: a file, or standard output. */
export interface Destination {
  format: FormatName;
  path?: string;
}

export function readDestinations(flags: { format?: string; json?: boolean; output?: string[] }): Destination[] {
  if (flags.json && flags.format && flags.format !== 'json') throw new UsageError('--json and --format disagree.');
  const files = (flags.output ?? []).map((entry) => {
    const [, format = '', path] = /^([^=]*)=(.+)$/.exec(entry) ?? [];
    if (!path) throw new UsageError('--output needs FORMAT=FILE, such as json=report.json.');
    return { format: oneOf('The format of --output', format, FORMAT_NAMES), path };
  });
  if (new Set(files.map(({ path }) => path)).size < files.length)
    throw new UsageError('Two --output options name the same file.');
  return [{ format: oneOf('--format', flags.format ?? (flags.json ? 'json' : 'text'), FORMAT_NAMES) }, ...files];
}

export function needsCardSource(destinations: Destination[]): boolean {
  return destinations.some(({ format }) => String(format) === 'html');
}

/** Resolves once the text has been taken, which is what holds a scan back behind a slow reader. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => (text === '' ? resolve() : process.stdout.write(text, () => resolve())));
}

/** Writes each report to every destination. */
export class Outputs {
  readonly #open: { file: number | undefined; renderer: () => Promise<Renderer> }[];

  /** Files are opened here, so that a wrong path is known before any agent is called. */
  constructor(destinations: Destination[], shown: Pick<View, 'verbose' | 'isList'>) {
    this.#open = destinations.map(({ format, path }) => {
      let renderer: Promise<Renderer> | undefined;
      const start = async () =>
        (await FORMATS[format]())(viewOf(path === undefined ? process.stdout : undefined, shown));
      return { file: path === undefined ? undefined : create(path), renderer: () => (renderer ??= start()) };
    });
  }

  add(report: Report): Promise<void> {
    return this.#write((renderer) => renderer.add(report));
  }

  async end(): Promise<void> {
    await this.#write((renderer) => renderer.end());
    for (const { file } of this.#open) if (file !== undefined) closeSync(file);
  }

  async #write(render: (renderer: Renderer) => string): Promise<void> {
    for (const { file, renderer } of this.#open) {
      const text = render(await renderer());
      if (file === undefined) await print(text);
      else writeFileSync(file, text);
    }
  }
}

function create(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, 'w');
  } catch (error) {
    throw fileError('write', path, error);
  }
}
