import { execSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { startAgent } from '../fixtures/agents/server.js';
import { forThisTest, ROOT, run, scratchFolder } from './support/index.js';

const project = scratchFolder();
const installed = join(project, 'node_modules/a2a-scan');
const node = (...args) => run(process.execPath, args, { cwd: project });

beforeAll(() => {
  // From a copy, because packing would otherwise rebuild dist/ under the other tests.
  const copy = scratchFolder();
  for (const name of ['bin', 'dist', 'schemas', 'package.json'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  execSync('npm pkg delete scripts', { cwd: copy });
  const tarball = execSync('npm pack --silent', { cwd: copy, encoding: 'utf8' }).trim();
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  execSync(`npm install --offline --silent "${join(copy, tarball)}"`, { cwd: project });
});

test('the install is at most 4 MB', () => {
  const folder = join(project, 'node_modules');
  const bytes = readdirSync(folder, { recursive: true }).reduce(
    (sum, path) => sum + statSync(join(folder, path)).size,
    0,
  );
  expect(bytes).toBeLessThan(4_000_000);
});

test('its bill of materials has every library that the bundle holds', () => {
  const read = (name) => readFileSync(join(installed, 'dist', name), 'utf8');
  const listed = JSON.parse(read('bom.cdx.json')).components.flatMap(({ purl }) => purl?.split('?')[0] ?? []);
  const bundled = [...read('THIRD-PARTY-NOTICES.txt').matchAll(/^(\S+) (\d+\.\d+\.\d+) \(/gm)];
  expect(listed.map(decodeURIComponent).sort()).toEqual(bundled.map(([, name, at]) => `pkg:npm/${name}@${at}`).sort());
  expect(listed.join()).toContain('pkg:npm/commander@');
});

test('the installed command and library scan an agent', async () => {
  const { origin } = await forThisTest(startAgent());
  const print = `scan('${origin}').then((report) => console.log(report.verdict))`;
  const results = await Promise.all([
    node(join(installed, 'bin/a2a-scan.cjs'), origin),
    node('--input-type=module', '-e', `import { scan } from 'a2a-scan'; ${print}`),
    node('--input-type=commonjs', '-e', `const { scan } = require('a2a-scan'); ${print}`),
  ]);
  expect(results).toEqual(Array(3).fill({ code: 0, stdout: expect.stringContaining('callable'), stderr: '' }));
});

test('its types stand alone', async () => {
  writeFileSync(
    join(project, 'use.ts'),
    `import { type Report, scan } from 'a2a-scan';
    export const report: Report = await scan('shop.example', { probe: 'ping' });
    // @ts-expect-error There is no such level.
    await scan('shop.example', { probe: 'deep' });`,
  );
  const result = await node(
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'use.ts',
  );
  expect(result).toMatchObject({ code: 0, stdout: '' });
});
