import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { startAgent } from '../../fixtures/agents/server.js';
import { issueCertificate } from '../../fixtures/certificates.js';
import { FORMAT_NAMES } from '../../src/formats/formats.js';
import { reportsIn, startStalledSite } from '../list/support.js';
import { COMMAND, forThisTest, run, runCli, scanCard, scratchFolder } from '../support/index.js';

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return cwd;
}
const filesIn = (cwd) =>
  Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]));
const shell = (script, cwd) =>
  run('bash', ['-c', `a2a() { "${process.execPath}" "${COMMAND}" "$@"; }; ${script}`], { cwd });

const CARD = { 'card.json': JSON.stringify(soundCard()) };
const OLD = Object.fromEntries(FORMAT_NAMES.map((format) => [format, 'old']));
const EVERY_FORMAT = FORMAT_NAMES.map((format) => `--output=${format}=${format}`);

test('a usage error leaves the old files, in every format', async () => {
  const cwd = folderWith(OLD);
  expect((await runCli(['--list', '-', ...EVERY_FORMAT], { cwd, input: '# nothing' })).code).toBe(2);
  expect(filesIn(cwd)).toEqual(OLD);
});

test.each(['baseline', 'jwks', 'cert', 'key'])('an output may not be the --%s file', async (option) => {
  const { cert, key } = await issueCertificate({ name: 'client', isAuthority: true });
  const inputs = { baseline: JSON.stringify(await scanCard(soundCard())), jwks: '{"keys":[]}', cert, key };
  const cwd = folderWith({ ...CARD, ...inputs });
  const args = ['card.json', ...Object.keys(inputs).map((name) => `--${name}=${name}`), `--output=json=./${option}`];
  expect(await runCli(args, { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining('this run reads') });
  expect(filesIn(cwd)).toEqual({ ...CARD, ...inputs });
});

test('an output may not be the private CA, nor a folder that is not there yet', async () => {
  const files = { ...CARD, 'ca.pem': (await issueCertificate({ name: 'private', isAuthority: true })).cert };
  const cwd = folderWith(files);
  for (const path of ['ca.pem', 'reports/']) {
    const { code } = await runCli(['card.json', `--output=json=${path}`], {
      cwd,
      env: { NODE_EXTRA_CA_CERTS: 'ca.pem' },
    });
    expect([code, filesIn(cwd)]).toEqual([2, files]);
  }
});

test('a list completes its files when the reader of standard output has gone', async () => {
  const { origin } = await forThisTest(startAgent());
  const cwd = scratchFolder();
  const input = Array.from({ length: 60 }, (_, n) => `${origin}/?n=${n}`).join('\n');
  const onStart = (child) => child.stdout.once('data', () => child.stdout.destroy());
  const result = await runCli(['--list', '-', '--allow-private', '--json', '--output=json=all'], {
    cwd,
    input,
    onStart,
  });
  expect(result).toMatchObject({ code: 0, stderr: '' });
  expect(reportsIn(filesIn(cwd).all)).toHaveLength(60);
});

describe.skipIf(process.platform === 'win32')('with signals, links and devices', () => {
  test('Ctrl-C before any report leaves the old files, and nothing else', async () => {
    const [cwd, site] = [folderWith(OLD), await startStalledSite()];
    const onStart = (child) => site.server.once('request', () => child.kill('SIGINT'));
    expect((await runCli([site.origin, ...EVERY_FORMAT], { cwd, onStart })).code).toBe(130);
    expect(filesIn(cwd)).toEqual(OLD);
  });

  async function stopHalfWay(signal) {
    const [cwd, agent, site] = [folderWith(OLD), await forThisTest(startAgent()), await startStalledSite()];
    const hasBegun = () => vi.waitUntil(() => readdirSync(cwd).length > FORMAT_NAMES.length, { timeout: 30_000 });
    const onStart = (child) => hasBegun().then(() => child.kill(signal));
    const input = `${agent.origin}\n${site.origin}`;
    const result = await runCli(['--list', '-', '--allow-private', ...EVERY_FORMAT], { cwd, input, onStart });
    return { ...result, files: filesIn(cwd) };
  }

  test('Ctrl-C in a list keeps the old files, and the finished reports beside them', async () => {
    const { code, stderr, files } = await stopHalfWay('SIGINT');
    expect([code, stderr]).toEqual([130, expect.stringContaining('"json.partial"')]);
    expect(Object.keys(files)).toHaveLength(2 * FORMAT_NAMES.length);
    expect(files).toMatchObject({ ...OLD, 'junit.partial': expect.stringMatching(/<\/testsuites>\n$/) });
    expect(reportsIn(files['json.partial'])).toHaveLength(1);
  });

  test('a signal that kills leaves no temporary file', async () => {
    expect(await stopHalfWay('SIGHUP')).toMatchObject({
      code: null,
      files: expect.toSatisfy((files) => Object.keys(files).length === FORMAT_NAMES.length),
    });
  });

  test('a write that fails half way leaves the old file', async () => {
    const cwd = folderWith({ ...CARD, html: 'old' });
    const result = await shell('trap "" XFSZ; ulimit -f 2; a2a card.json --output html=html', cwd);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot write "html"') });
    expect(filesIn(cwd)).toEqual({ ...CARD, html: 'old' });
  });

  test('a link stays a link, even to a file that is not there yet, and a mode stays', async () => {
    const cwd = folderWith({ ...CARD, private: 'old' });
    chmodSync(join(cwd, 'private'), 0o640);
    symlinkSync('private', join(cwd, 'a'));
    symlinkSync('new', join(cwd, 'b'));
    await runCli(['card.json', '--output=json=a', '--output=json=b'], { cwd });
    expect(['a', 'b'].map((name) => lstatSync(join(cwd, name)).isSymbolicLink())).toEqual([true, true]);
    expect(reportsIn(filesIn(cwd).private + filesIn(cwd).new)).toHaveLength(2);
    expect(statSync(join(cwd, 'private')).mode & 0o777).toBe(0o640);
    expect((await runCli(['card.json', '--output=json=a', '--output=html=private'], { cwd })).code).toBe(2);
  });

  test('pipes, devices and descriptors are written to, not replaced', async () => {
    const cwd = folderWith({ ...CARD, log: 'old\n' });
    execFileSync('mkfifo', [join(cwd, 'pipe')]);
    const outputs = ['pipe', '/dev/null', '/dev/null', '/dev/fd/3', '/dev/stdout'].map(
      (path) => `--output=json=${path}`,
    );
    const [piped, { code }] = await Promise.all([
      readFile(join(cwd, 'pipe'), 'utf8'),
      shell(`a2a card.json --json ${outputs.join(' ')} 3>> log > out`, cwd),
    ]);
    expect([code, reportsIn(piped).length, statSync(join(cwd, 'pipe')).isFIFO()]).toEqual([0, 1, true]);
    expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe(`old\n${piped}`);
    expect(readFileSync(join(cwd, 'out'), 'utf8')).toBe(piped + piped);
  });

  test('an output may not be the file behind standard input', async () => {
    const cwd = folderWith(CARD);
    expect((await shell('a2a - --output json=card.json < card.json', cwd)).code).toBe(2);
    expect(filesIn(cwd)).toEqual(CARD);
  });
});

test("no output may replace a folder's card", async () => {
  const cwd = scratchFolder();
  const card = 'dist/.well-known/agent-card.json';
  mkdirSync(join(cwd, 'dist/.well-known'), { recursive: true });
  writeFileSync(join(cwd, card), JSON.stringify(soundCard()));
  const { code, stderr } = await runCli(['./dist', '--output', `json=${card}`], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('would overwrite')]);
  expect(JSON.parse(readFileSync(join(cwd, card), 'utf8'))).toEqual(soundCard());
});
