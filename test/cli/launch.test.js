import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startAgent } from '../../fixtures/agents/server.js';
import { COMMAND, forThisTest, ROOT, run, scratchFile, scratchFolder } from '../support/index.js';

const HEALTHY = { code: 0, stdout: expect.stringContaining('is callable'), stderr: '' };

function freshInstall() {
  const folder = scratchFolder();
  for (const name of ['bin', 'dist']) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true, filter: (path) => !path.endsWith('cache') });
  }
  return {
    cache: join(folder, 'dist/cache'),
    scan: (...args) => run(process.execPath, [join(folder, 'bin/a2a-scan.cjs'), ...args]),
  };
}

test('the first run writes a code cache, and a damaged one does no harm', async () => {
  const { origin } = await forThisTest(startAgent());
  const { cache, scan } = freshInstall();
  expect(await scan(origin)).toEqual(HEALTHY);
  const entries = readdirSync(cache, { recursive: true }).filter((name) => name.endsWith('.cjs'));
  expect(entries.length).toBeGreaterThan(5);
  expect(await scan(origin)).toEqual(HEALTHY);
  // V8 itself notices only the first of these.
  const damages = [
    () => 'damaged',
    (bytes) => bytes.fill(0xa5, 64),
    (bytes) => bytes.fill(0, bytes.length >> 1),
    () => '',
  ];
  for (const damage of damages) {
    for (const name of entries) writeFileSync(join(cache, name), damage(readFileSync(join(cache, name))));
    expect(await scan(origin)).toEqual(HEALTHY);
  }
});

test('a scan adds to the cache that an earlier --help left, and the next scan writes nothing', async () => {
  const { origin } = await forThisTest(startAgent());
  const { cache, scan } = freshInstall();
  const core = () =>
    statSync(
      join(
        cache,
        readdirSync(cache, { recursive: true }).find((name) => /\bcore-/.test(name)),
      ),
    );
  await scan('--help');
  const afterHelp = core();
  await scan(origin);
  const afterScan = core();
  await scan(origin);
  expect(afterScan.size).toBeGreaterThan(afterHelp.size);
  expect(core().mtimeMs).toBe(afterScan.mtimeMs);
});

test('a heavy run leaves no cache', async () => {
  const { origin } = await forThisTest(startAgent());
  const { cache, scan } = freshInstall();
  const list = scratchFile('list.txt', Array.from({ length: 400 }, (_, n) => `${origin}/?n=${n}`).join('\n'));
  expect((await scan('--list', list, '--allow-private')).code).toBe(0);
  expect(existsSync(cache)).toBe(false);
});

test('a Node that lacks what we use is named, and is outside `engines`', async () => {
  const olderNode = scratchFile('older.cjs', 'delete process.getBuiltinModule;');
  const result = await run(process.execPath, ['--require', olderNode, COMMAND, '--version']);
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('22.3 or later') });
  expect(JSON.parse(readFileSync(join(ROOT, 'package.json'))).engines.node).toBe('^20.18.1 || >=22.3.0');
});

test('each Node binary has a cache of its own, which replaces the last', async () => {
  const { cache, scan } = freshInstall();
  mkdirSync(join(cache, 'another-node'), { recursive: true });
  await scan((await forThisTest(startAgent())).origin);
  expect(readdirSync(cache)).toEqual([
    expect.stringContaining(`${process.version}-${process.arch}-${statSync(process.execPath).size}`),
  ]);
});

test('an install where no cache can be written works', async () => {
  const { cache, scan } = freshInstall();
  await scan((await forThisTest(startAgent())).origin);
  // Unlike permissions, this stops root too.
  const folder = join(cache, readdirSync(cache)[0]);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, 'a file, where the folder should be');
  expect(await scan((await forThisTest(startAgent())).origin)).toEqual(HEALTHY);
});

test('a long list keeps the young generation small', async () => {
  const { origin } = await forThisTest(startAgent());
  const input = Array.from({ length: 1500 }, (_, n) => `${origin}/?n=${n}`).join('\n');
  const report =
    "import v8 from 'node:v8'; process.on('exit', () => console.error(JSON.stringify(v8.getHeapSpaceStatistics())))";
  const args = ['--import', `data:text/javascript,${report}`, COMMAND, '--list', '-', '--allow-private', '--json'];
  const spaces = JSON.parse((await run(process.execPath, args, { input })).stderr);
  expect(spaces.find((space) => space.space_name === 'new_space').space_size).toBeLessThan(100 * 2 ** 20);
});
