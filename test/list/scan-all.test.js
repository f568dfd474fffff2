import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { CARD_PATH, serve, startAgent } from '../../fixtures/agents/server.js';
import { scanAll, UsageError } from '../../src/index.js';
import { forThisTest, scratchFile } from '../support/index.js';
import { collect, openConnections, publicNames, scanAllOf, startStalledSite } from './support.js';

const LOCAL = { allowPrivate: true };

test('pings unless a message is asked for', async () => {
  const agent = await forThisTest(startAgent());
  expect(await scanAllOf([agent.origin], LOCAL)).toMatchObject([{ probe: 'ping', verdict: 'unverified' }]);
  expect([...new Set(agent.calls.map(({ operation }) => operation))]).toEqual(['get']);
  expect(await scanAllOf([agent.origin], { ...LOCAL, probe: 'message' })).toMatchObject([{ verdict: 'callable' }]);
});

test('reaches no private address unless that is allowed', async () => {
  const agent = await forThisTest(startAgent());
  const redirect = await forThisTest(serve(() => ({ status: 302, headers: { location: agent.origin + CARD_PATH } })));
  const { names, resolve } = publicNames(redirect, 1);
  const reports = await scanAllOf([agent.origin, `localhost:${agent.port}`, ...names], { resolve });
  expect(reports.map(({ findings }) => findings[0].fix)).toEqual(
    Array(3).fill(expect.stringContaining('--allow-private')),
  );
  expect(agent.requests).toEqual([]);
});

test('sends credentials only to a trusted origin', async () => {
  const [stranger, friend] = [await forThisTest(startAgent()), await forThisTest(startAgent())];
  await scanAllOf([stranger.origin, friend.origin], {
    ...LOCAL,
    header: 'X-Key: open-sesame',
    trustOrigin: friend.origin,
  });
  const gotKey = ({ requests }) => requests.some(({ headers }) => headers['x-key']);
  expect([stranger.calls.length > 0, gotKey(stranger), gotKey(friend)]).toEqual([true, false, true]);
});

test.each([
  ['within', '1', 'unverified'],
  ['beyond', '3600', 'unreachable'],
])('Retry-After %s the deadline', async (_where, seconds, verdict) => {
  let refusals = 1;
  const before = ({ pathname }) =>
    pathname === CARD_PATH && refusals-- > 0 && { status: 429, headers: { 'retry-after': seconds } };
  const agent = await forThisTest(startAgent({ before }));
  expect(await scanAllOf([agent.origin], LOCAL)).toMatchObject([{ verdict }]);
});

test('a stalled origin gets four scans at once and holds up no other', async () => {
  const [stalled, agent] = [await startStalledSite(), await forThisTest(startAgent())];
  const crowd = Array.from({ length: 50 }, (_, index) => `${stalled.origin}/${index}.json`);
  const reports = scanAll([...crowd, agent.origin], LOCAL);
  expect((await reports.next()).value.target).toBe(agent.origin);
  const asked = () => stalled.requests.map(({ pathname }) => pathname).filter((path) => /^\/\d/.test(path));
  await expect.poll(() => asked().sort()).toEqual(['/0.json', '/1.json', '/2.json', '/3.json']);
  stalled.open();
  expect(await collect(reports)).toHaveLength(50);
});

test('leaving the loop closes every connection', async () => {
  const [stalled, agent] = [await startStalledSite(), await forThisTest(startAgent())];
  for await (const report of scanAll([stalled.origin, agent.origin], LOCAL)) {
    expect(report.target).toBe(agent.origin);
    expect(await openConnections(stalled)).toBeGreaterThan(0);
    break;
  }
  await expect.poll(() => openConnections(stalled)).toBe(0);
});

test('keeps to the concurrency, and an abort rejects with its reason', async () => {
  const stalled = await startStalledSite();
  const { names, resolve } = publicNames(stalled, 20);
  const controller = new AbortController();
  const reports = scanAllOf(names, { resolve, concurrency: 3, signal: controller.signal });
  const hosts = () => new Set(stalled.requests.map(({ headers }) => headers.host)).size;
  await expect.poll(hosts).toBe(3);
  controller.abort(new Error('enough'));
  await expect(reports).rejects.toThrow('enough');
  await expect.poll(() => openConnections(stalled)).toBe(0);
  expect(hosts()).toBe(3);
});

test('takes lines from readline, and reports on one that is no target', async () => {
  const lines = createInterface(createReadStream(scratchFile('list.txt', '# agents\nno target\n')));
  const [report, ...others] = await scanAllOf(lines);
  expect(others).toEqual([]);
  expect(report).toMatchObject({ target: 'no target', verdict: 'unreachable', passed: false, exchanges: [] });
  expect(report.findings).toMatchObject([{ rule: 'target-unreachable', message: expect.stringContaining('line 2') }]);
  expect(JSON.stringify(report)).not.toContain('undefined');
});

test('yields nothing for no targets, and refuses a string', async () => {
  expect(await scanAllOf([])).toEqual([]);
  await expect(scanAllOf('###')).rejects.toThrow(UsageError);
});
