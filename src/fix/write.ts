import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError } from '../input/files.js';

/** Replaces a file in one step, so that a server never reads half a card. A symbolic link stays a link. */
export function replaceFile(path: string, text: string): void {
  let temporary: string | undefined;
  try {
    const real = realpathSync(path);
    // A rename would replace a read-only file too.
    accessSync(real, constants.W_OK);
    const { mode, uid, gid } = statSync(real);
    temporary = join(dirname(real), `.a2a-scan-${randomUUID()}`);
    writeFileSync(temporary, text, { flag: 'wx', mode: 0o600, flush: true });
    if (process.getuid?.() === 0) chownSync(temporary, uid, gid);
    chmodSync(temporary, mode);
    renameSync(temporary, real);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw fileError('write', path, error);
  }
}
