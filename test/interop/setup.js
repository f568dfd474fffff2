import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CACHE, PYTHON_SDKS, python, source, venv } from './tools.js';

const run = promisify(execFile);

/** Installs the pinned Python and Go SDKs. Needs `python3` and `go` on the PATH. */
export async function setup() {
  await Promise.all([...PYTHON_SDKS.map(installPython), buildGo()]);
}

async function installPython(version) {
  const requirements = source('python', `requirements-${version}.txt`);
  const pins = await readFile(requirements, 'utf8');
  // Written last, so that an install that was cut short is done again.
  const stamp = join(venv(version), 'installed.txt');
  if (existsSync(python(version)) && existsSync(stamp) && (await readFile(stamp, 'utf8')) === pins) return;

  await run('python3', ['-m', 'venv', '--clear', venv(version)]);
  await run(python(version), ['-m', 'pip', 'install', '--quiet', '--no-deps', '--requirement', requirements]);
  await writeFile(stamp, pins);
}

function buildGo() {
  return run('go', ['build', '-buildvcs=false', '-o', join(CACHE, 'go/'), './...'], { cwd: source('go') });
}
