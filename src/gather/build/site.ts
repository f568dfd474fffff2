import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { entryAt, readWithin } from '../../input/files.js';
import { LIMITS } from '../../limits.js';

/** A file that decides how a folder is published. */
export interface HostFile {
  /** As the user would type it. */
  file: string;
  /** The folder at which its paths start. */
  home: string;
  text: string;
}

const MOST_LEVELS_UP = 4;
const MOST_WORKFLOWS = 100;
/** Settings hold regular expressions, and one that backtracks could run for hours. */
const MOST_MS_A_FILE = 2000;

/** A build folder and the project around it. */
export class Site {
  readonly folder: string;
  /** The folder and those above it, as far as the project's root, or else only its parent. */
  readonly homes: string[];
  /** The files that could not be read, and so may hide a mistake, each with the reason. */
  readonly unread = new Map<string, string>();
  readonly #repository: string | undefined;

  constructor(path: string) {
    this.folder = resolve(path);
    const above = Array.from({ length: MOST_LEVELS_UP + 1 }, (_, up) => resolve(path, '../'.repeat(up)));
    const has = (home: string, ...names: string[]) => names.some((name) => entryAt(join(home, name)));
    this.#repository = above.find((home) => has(home, '.git', '.github'));
    const root = above.findIndex((home) => home === this.#repository || has(home, 'package.json'));
    // Some bundlers write a package.json into the build itself.
    this.homes = above.slice(0, this.#repository === this.folder ? 1 : Math.max(root, 1) + 1);
  }

  /** A file in the build itself. */
  own(name: string): HostFile | undefined {
    return this.#open(join(this.folder, name));
  }

  /** The nearest file of one of these names, in the build or its project. */
  nearest(...names: string[]): HostFile | undefined {
    const path = this.homes
      .flatMap((home) => names.map((name) => join(home, name)))
      .find((one) => entryAt(one)?.isFile());
    return path === undefined ? undefined : this.#open(path);
  }

  workflows(): HostFile[] {
    const home = this.#repository;
    if (!home) return [];
    const folder = join(home, '.github/workflows');
    const listing = entryAt(folder) && this.#unlessUnreadable(typedPath(folder), () => readdirSync(folder));
    const names = listing?.filter((name) => /\.ya?ml$/.test(name)) ?? [];
    return names.slice(0, MOST_WORKFLOWS).flatMap((name) => {
      const workflow = this.#open(join(folder, name));
      return workflow ? { ...workflow, home } : [];
    });
  }

  /** What `reader` makes of a file. One that is broken is its own tool's to complain about. */
  read<Value>(settings: HostFile | undefined, reader: (settings: HostFile) => Value): Value | undefined {
    if (!settings) return undefined;
    return this.#unlessUnreadable(settings.file, () => {
      if (settings.text.includes('\0')) throw new Error('it is not saved as UTF-8');
      return runInNewContext('read()', { read: () => reader(settings) }, { timeout: MOST_MS_A_FILE });
    });
  }

  /** Whether a path in such a file names this build. */
  isNamedBy({ home }: HostFile, path: string): boolean {
    return resolve(home, path) === this.folder;
  }

  #open(path: string): HostFile | undefined {
    if (!entryAt(path)?.isFile()) return undefined;
    const file = typedPath(path);
    return this.#unlessUnreadable(file, () => ({
      file,
      home: dirname(path),
      text: new TextDecoder().decode(readWithin(LIMITS.cardBytes, 'the settings', path)),
    }));
  }

  #unlessUnreadable<Value>(file: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      this.unread.set(
        file,
        code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'it takes too long' : message.replace(/:?\n.*/s, ''),
      );
      return undefined;
    }
  }
}

export const typedPath = (path: string) => relative('.', path) || '.';
