import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { SendMessageRequest, TaskState } from '@a2a-js/sdk';
import { expect, test, vi } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { CARD_PATH, LEGACY_PATH, startAgent } from '../../fixtures/agents/server.js';
import { JS_SDKS } from '../interop/js/sdks.js';
import { checked, forThisTest, scratchFile } from '../support/index.js';
import { reportOf, startScanner, startSlowAgent } from './support.js';

test('the official 0.3 client gets a report', async () => {
  const [scanner, agent] = [await startScanner(), await forThisTest(startAgent())];
  const client = await JS_SDKS['0.3'].connect(scanner.url);
  const parts = [{ kind: 'text', text: `scan ${agent.origin}` }];
  const task = await client.sendMessage({ message: { kind: 'message', messageId: randomUUID(), role: 'user', parts } });

  expect(task.status.state).toBe('completed');
  expect(task.artifacts[0].parts[0].text).toContain(`${agent.origin} is unverified`);
  expect(reportOf(task).card.name).toBe('Parcel Desk');
  expect(await client.getTask({ id: task.id })).toEqual(task);
});

test('the official 1.x client gets a report', async () => {
  const [scanner, agent] = [await startScanner(), await forThisTest(startAgent())];
  const client = await JS_SDKS[1].connect(scanner.url);
  const message = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ data: { target: agent.origin } }] };
  const task = await client.sendMessage(SendMessageRequest.fromJSON({ message }));

  expect(task.status.state).toBe(TaskState.TASK_STATE_COMPLETED);
  expect(checked(task.artifacts[0].parts[1].content.value).card.name).toBe('Parcel Desk');
});

test.each([
  ['bare', (card) => card],
  ['wrapped', (card) => ({ card })],
  ['pasted', (card) => JSON.stringify(card)],
])('checks a %s card and calls nothing in it', async (_form, wrap) => {
  const [scanner, agent] = [await startScanner({ probe: 'message' }), await forThisTest(startAgent())];
  const task = await scanner.ask(wrap({ ...soundCard('0.3', agent.origin), version: 2 }));

  expect(reportOf(task)).toMatchObject({ source: 'input', probe: 'none', passed: false });
  expect(task.artifacts[0].parts[0].text).toMatch(/\(error, schema-type\)\. Fix: /);
  expect(agent.requests).toEqual([]);
});

test('asks for a target, and a follow-up completes the same task', async () => {
  const [scanner, agent] = [await startScanner(), await forThisTest(startAgent())];
  const first = await scanner.ask('Hello');
  expect(first.status.state).toBe('TASK_STATE_INPUT_REQUIRED');
  expect(first.status.message.parts[0].text).toContain('"scan shop.example"');

  const second = await scanner.ask(agent.origin, { message: { taskId: first.id } });
  expect(second).toMatchObject({ id: first.id, contextId: first.contextId, status: { state: 'TASK_STATE_COMPLETED' } });
  expect(second.history.map(({ role }) => role)).toEqual(['ROLE_USER', 'ROLE_AGENT', 'ROLE_USER']);
  expect((await scanner.send('Hello', { message: { taskId: first.id } })).error.code).toBe(-32004);
  expect((await scanner.call('CancelTask', { id: first.id })).error.code).toBe(-32002);
});

test('asks which of two targets is meant', async () => {
  const [scanner, agent] = [await startScanner(), await forThisTest(startAgent())];
  const task = await scanner.ask(`scan ${agent.origin}/a and ${agent.origin}/b`);
  expect(task.status.message.parts[0].text).toContain('one target at a time');
  expect(agent.requests).toEqual([]);
});

test('a scan can be polled for', async () => {
  const [scanner, agent] = [await startScanner(), await startSlowAgent()];
  const { id, status } = await scanner.ask(agent.origin, { configuration: { returnImmediately: true } });
  expect(status.state).toBe('TASK_STATE_WORKING');
  expect((await scanner.send(agent.origin, { message: { taskId: id } })).error.message).toContain('still scanning');

  agent.release();
  const poll = async () => reportOf((await scanner.call('GetTask', { id })).result);
  expect((await vi.waitFor(poll, { timeout: 30_000 })).target).toBe(agent.origin);
});

test('cancelling a scan frees its place', async () => {
  const [scanner, agent] = [await startScanner({}, { scansAtOnce: 1 }), await startSlowAgent()];
  const { id } = await scanner.ask(agent.origin, { configuration: { returnImmediately: true } });
  await agent.reached();

  expect((await scanner.call('CancelTask', { id })).result.status.state).toBe('TASK_STATE_CANCELED');
  expect((await scanner.ask(soundCard())).status.state).toBe('TASK_STATE_COMPLETED');
});

test.each([
  ['ping', 0],
  ['message', 1],
])('only the operator sets options: with probe %s a target gets %i messages', async (probe, messages) => {
  const [scanner, agent] = [await startScanner({ probe }), await forThisTest(startAgent())];
  const wishes = { probe: 'full', skills: true, message: 'wish', header: 'x-wish: wish', token: 'wish' };
  const task = await scanner.ask({ target: agent.origin, ...wishes }, { metadata: wishes });

  expect(reportOf(task).probe).toBe(probe);
  expect(agent.calls.filter(({ operation }) => operation === 'send')).toHaveLength(messages);
  expect(JSON.stringify(agent.requests.map(({ headers, text }) => [headers, text]))).not.toContain('wish');
});

test.each([
  ['by default', { allowPrivate: false }, {}],
  ['for a page on another site', {}, { origin: 'https://page.example' }],
  ['for a name that was rebound to this machine', {}, { host: 'page.example:8742' }],
])('no connection reaches a loopback target %s', async (_when, options, headers) => {
  const [scanner, agent] = [await startScanner(options), await forThisTest(startAgent())];
  const onConnection = vi.fn();
  agent.server.on('connection', onConnection);

  for (const target of [agent.origin, `localhost:${agent.port}`]) {
    const report = reportOf(await scanner.ask({ target, allowPrivate: true }, { headers }));
    expect(report.verdict).toBe('unreachable');
    expect(JSON.stringify(report.findings)).toContain('loopback');
  }
  expect(onConnection).not.toHaveBeenCalled();
});

test('reads no file', async () => {
  const scanner = await startScanner();
  const path = scratchFile('card.json', soundCard());
  for (const content of [`scan ${path}`, { target: path }, { target: pathToFileURL(path).href }]) {
    expect((await scanner.ask(content)).status.state).toBe('TASK_STATE_INPUT_REQUIRED');
  }
  expect(reportOf(await scanner.ask({ card: path })).card).toBeNull();
});

test("shows no caller another's task", async () => {
  const scanner = await startScanner();
  const { id, contextId } = await scanner.ask(soundCard(), { message: { contextId: 'guessable' } });

  for (const filter of [{}, { contextId, includeArtifacts: true }]) {
    expect((await scanner.call('ListTasks', filter)).result).toMatchObject({ tasks: [], totalSize: 0 });
  }
  const intruder = await scanner.ask('Hello', { message: { contextId } });
  expect(JSON.stringify(intruder)).not.toMatch(new RegExp(`${id}|Parcel Desk`));
  expect((await scanner.send('Hello', { message: { taskId: 'chosen' } })).error.code).toBe(-32001);
});

test('serves a card that can be cached, and redirects the legacy path to it', async () => {
  const { url } = await startScanner();
  const card = await fetch(url + CARD_PATH);
  expect(card.headers.get('cache-control')).toContain('max-age');
  expect((await card.json()).url).toBe(`${url}/`);
  expect((await fetch(url + CARD_PATH, { headers: { 'if-none-match': card.headers.get('etag') } })).status).toBe(304);
  expect(await fetch(url + LEGACY_PATH)).toMatchObject({ redirected: true, url: url + CARD_PATH, status: 200 });
});

test.each(['', '/scanner'])('publishes the public URL, under %j too', async (prefix) => {
  const publicUrl = 'https://tools.example/scanner';
  const { url } = await startScanner({ publicUrl });
  const card = await (await fetch(url + prefix + LEGACY_PATH)).json();
  expect([card, ...card.supportedInterfaces].map((entry) => entry.url)).toEqual([publicUrl, publicUrl, publicUrl]);
});
