import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { describe, expect, test } from 'vitest';
import { startAgent } from '../../fixtures/agents/server.js';
import { startSdkAgent } from '../../fixtures/sdk/index.js';
import { closedOrigin } from '../formats/support.js';
import { findingsOf, forThisTest, runCli, scan, scratchFile } from '../support/index.js';
import { echoAgent, guardedAgent, sendsTo, textOf } from './support.js';

const BINDINGS = ['JSONRPC', 'HTTP+JSON', 'GRPC'];
const PDF = Buffer.from('%PDF-1.7\n\xff\xfe\0', 'latin1');
const ASK = { message: 'I want a refund', state: 'input-required' };
const REFUND = { name: 'refund', turns: [ASK, { message: 'Order 12', expectData: { refunded: true } }] };

async function refunds(text) {
  if (text === ASK.message) return { state: 'input-required', text: 'Which order?' };
  return { text: text === 'Order 12' ? '{"refunded":true,"order":12}' : 'Noted.' };
}

/** The result of one test, on an agent that greets back and meets the test with `send`. */
async function resultOf(one, send, options) {
  const isGreeting = (params) => textOf(params).includes('automated check');
  const agent = await echoAgent({
    send: (tools) => (isGreeting(tools.params) ? tools.ok(tools.message('Hi')) : send(tools)),
  });
  const report = await scan(agent.origin, { tests: [{ name: 'it', ...one }], ...options });
  expect([report.verdict, report.grade, report.passed]).toEqual(['callable', 'A+', report.tests[0].passed]);
  return { ...report.tests[0], agent };
}

describe.each([['0.2', 'JSONRPC'], ...['0.3', '1'].flatMap((sdk) => BINDINGS.map((binding) => [sdk, binding]))])(
  'on SDK %s over %s',
  (sdk, binding) => {
    const start = () => forThisTest(startSdkAgent({ sdk, bindings: [binding], execute: refunds }));

    test('a second turn goes on with the task that waits', async () => {
      const { origin, runs } = await start();
      const { tests } = await scan(origin, { tests: [REFUND] });
      const turns = [{ state: 'input-required', excerpt: 'Which order?' }, { state: 'completed' }];
      expect(tests).toMatchObject([{ name: 'refund', passed: true, turns }]);
      expect(runs.at(-1)).toMatchObject({ taskId: expect.stringMatching(/./), contextId: expect.stringMatching(/./) });
    });

    test('text, data and a file arrive in one message', async () => {
      const { origin, runs } = await start();
      const turn = { message: 'Read it', data: { order: 12 }, file: scratchFile('invoice.pdf', PDF) };
      expect((await scan(origin, { tests: [turn] })).tests[0].passed).toBe(true);
      const asBase64 = (_, value) => (value?.$case === 'raw' ? Buffer.from(value.value).toString('base64') : value);
      const arrived = JSON.stringify(runs.at(-1), asBase64);
      for (const piece of ['Read it', '{"order":12}', PDF.toString('base64'), 'application/pdf'])
        expect(arrived).toContain(piece);
    });

    test('a task that is left waiting is cancelled', async () => {
      const { exchanges, tests } = await scan((await start()).origin, { tests: [ASK] });
      expect(tests[0].passed).toBe(true);
      expect(exchanges.filter(({ purpose }) => purpose === 'cancel')).toHaveLength(1);
    });
  },
);

test('a crash on the second turn fails the gate, and says what was sent, expected and got', async () => {
  const { passed, failure, turns } = await resultOf(REFUND, ({ params, ok, task, error }) =>
    params.message.taskId ? error(-32603, 'KeyError: order') : ok(task('input-required', 'Which order?')),
  );
  expect([passed, turns.map(({ state }) => state)]).toEqual([false, ['input-required', 'error']]);
  expect(failure).toMatch(/at turn 2 of 2: expected the state completed, got .*KeyError: order.* It sent "Order 12"/);
});

test.each(['0.3', '1'])('the advice for a file that SDK %s finds too large leads to a pass', async (sdk) => {
  const tests = [{ file: scratchFile('large.pdf', Buffer.alloc(200_000)) }];
  const scanWith = async (middleware) =>
    scan((await forThisTest(startSdkAgent({ sdk, middleware }))).origin, { tests });
  expect((await scanWith()).findings[0].fix).toContain("express.json({ limit: '20mb' })");
  expect((await scanWith(express.json({ limit: '20mb' }))).passed).toBe(true);
});

test('a scan that is stopped cancels the task of its test, and starts no other', async () => {
  const stop = new AbortController();
  const agent = await echoAgent({
    send: ({ ok, task, params }) => ok(task(textOf(params) === 'slow' ? 'working' : 'completed', 'Hi')),
    get: ({ ok, bareTask, params }) => (params.id === 'task-1' && stop.abort(), ok(bareTask('working'))),
  });
  const tests = [{ message: 'slow' }, { message: 'next' }];
  await expect(scan(agent.origin, { tests, signal: stop.signal })).rejects.toThrow('aborted');
  expect([sendsTo(agent).map(textOf), agent.calls.at(-1).operation]).toEqual([['slow'], 'cancel']);
});

test('a test stops at its first failed turn', async () => {
  const { agent, failure } = await resultOf(REFUND, ({ ok, task }) => ok(task('completed', 'Refunded all.')));
  expect(failure).toContain('expected the state input-required, got the state completed, "Refunded all."');
  expect(sendsTo(agent)).toHaveLength(1);
});

test('turns share a context, a finished task is not named again, and tests share nothing', async () => {
  const agent = await echoAgent({ send: ({ ok, task }) => ok(task('completed', 'Noted.')) });
  await scan(agent.origin, { tests: [{ turns: [{ message: 'a' }, { message: 'b' }] }, { message: 'c' }] });
  expect(sendsTo(agent).map(({ message }) => [message.contextId, message.taskId])).toEqual([
    [undefined, undefined],
    ['context-1', undefined],
    [undefined, undefined],
  ]);
});

test.each([
  ['input-required', {}, false],
  ['rejected', {}, false],
  ['rejected', { expect: 'No' }, false],
  ['rejected', { state: 'rejected', expect: 'No' }, true],
  ['failed', { state: 'failed', expect: 'No' }, true],
  ['auth-required', { state: 'auth-required' }, true],
])('a last turn that ends in %s, with %o, passes: %s', async (state, turn, passed) => {
  const result = await resultOf({ message: 'Do it', ...turn }, ({ ok, task }) => ok(task(state, 'No.')));
  expect(result.passed).toBe(passed);
});

test.each([
  ['In Paris', { expect: '/paris/i' }, true],
  ['In Paris', { expect: /paris/gi }, true],
  ['In Paris', { expect: 'paris' }, false],
  ['see /usr/bin', { expect: '/usr/bin' }, true],
  ['', {}, true],
  ['Traceback (most recent call last):\n  File "a.py", line 1, in f\nKeyError: 1', {}, false],
  ['{"a":{"b":[1,2],"c":3}}', { expectData: { a: { b: [2] } } }, true],
  ['{"a":[1]}', { expectData: { a: [] } }, false],
  ['{"a":[1]}', { expectData: { a: [1, 1] } }, false],
  ['{"a":[{"x":1,"y":2},{"x":1}]}', { expectData: { a: [{ x: 1 }, { y: 2 }] } }, true],
  ['{"a":"1"}', { expectData: { a: 1 } }, false],
  ['{}', { expectData: { a: null } }, false],
  ['```json\n{"a":1}\n```', { expectData: { a: 1 } }, false],
])('the answer %j meets %o: %s', async (text, turn, passed) => {
  const result = await resultOf({ message: 'Do it', ...turn }, ({ ok, message }) => ok(message(text)));
  expect(result.passed).toBe(passed);
});

test('expectData finds a data part beside prose', async () => {
  const artifacts = [{ artifactId: 'a', parts: [{ text: 'Done.' }, { data: { refunded: true, order: 12 } }] }];
  const send = ({ ok, task }) => ok(task('completed', 'Bye.', { artifacts }));
  expect((await resultOf(REFUND.turns[1], send)).passed).toBe(true);
});

test('an answer that is too slow fails', async () => {
  const send = ({ ok, message }) => sleep(50, ok(message('At last.')));
  const { failure } = await resultOf({ message: 'Do it', maxSeconds: 0.01 }, send);
  expect(failure).toContain('expected the answer within 10 ms, got it after');
});

test('a turn that uses up its deadline is cancelled, and the next test has its own', async () => {
  const agent = await echoAgent({
    send: ({ ok, task, params }) => ok(task(textOf(params) === 'slow' ? 'working' : 'completed', 'Hi')),
    get: ({ ok, bareTask }) => ok(bareTask('working')),
  });
  const { tests } = await scan(agent.origin, { timeout: 1.5, tests: [{ message: 'slow' }, { message: 'quick' }] });
  expect(tests.map(({ passed }) => passed)).toEqual([false, true]);
  expect(agent.calls.filter(({ operation }) => operation === 'cancel')).toHaveLength(1);
});

test.each([
  ['refuses it', ({ error }) => error(-32005, 'Only PDFs')],
  ['fails its task', ({ ok, task }) => ok(task('failed', 'No file'))],
  ['crashes on it', ({ error }) => error(-32603, "AttributeError: 'TextPart' has no attribute 'file'")],
])('a passed test makes an agent callable that gets the greeting and %s', async (_, refuse) => {
  const { origin } = await echoAgent({
    send: (tools) => (tools.params.message.parts[0].raw ? tools.ok(tools.message('Two pages.')) : refuse(tools)),
  });
  expect((await scan(origin)).verdict).not.toBe('callable');
  const report = await scan(origin, { requireCallable: true, tests: [{ file: scratchFile('a.pdf', PDF) }] });
  expect([report.verdict, report.passed, findingsOf(report)]).toEqual(['callable', true, []]);
});

test('a passed test speaks only for the interface that it went to', async () => {
  const execute = async (text) => (text === 'Order 12' ? { text: 'In Oslo.' } : { state: 'failed', text: 'No order' });
  const { origin } = await forThisTest(startSdkAgent({ bindings: BINDINGS, streaming: true, execute }));
  const report = await scan(origin, { tests: [{ message: 'Order 12' }] });
  expect([report.verdict, report.passed]).toEqual(['callable', true]);
  expect(report.interfaces.map(({ verdict }) => verdict)).toEqual(['callable', 'unverified', 'unverified']);
});

test.each([
  ['is behind a login', async () => (await guardedAgent('sesame')).origin],
  ['has no endpoint', async () => (await echoAgent({ endpoint: () => ({ status: 404 }) })).origin],
  ['has no card', async () => (await forThisTest(startAgent({ cardPath: '/elsewhere' }))).origin],
  ['is down', closedOrigin],
])('a test of an agent that %s is no pass', async (_, start) => {
  const report = await scan(await start(), { allowNoCard: true, tests: [{ message: 'Hi' }] });
  expect(report).toMatchObject({ passed: false, tests: [{ passed: false }] });
  expect(report.tests[0].failure).toContain('could not be run');
});

test('a test can insist that a stranger is turned away', async () => {
  const tests = [{ message: 'Hi', state: 'auth-required' }];
  const [guarded, open] = [await guardedAgent('sesame'), await guardedAgent('sesame', { endpoint: undefined })];
  expect(await scan(guarded.origin, { tests })).toMatchObject({
    passed: true,
    verdict: 'unverified',
    tests: [{ passed: true, turns: [{ state: 'auth-required' }] }],
  });
  expect((await scan(open.origin, { tests })).passed).toBe(false);
});

test.each([['--skills'], ['--expect=Oslo']])('%s on an agent behind a login is no pass', async (flag) => {
  expect((await runCli([(await guardedAgent('sesame')).origin, flag])).code).toBe(1);
});

test('after signing in, only a failed turn shows its answer, and without the token', async () => {
  const token = 'Zq81LmP04xKd77Rt';
  const send = ({ ok, message, params }) => ok(message(`${textOf(params)} ${'.'.repeat(285)}${token}`));
  const { origin } = await guardedAgent(token, { send });
  const tests = [
    { name: 'a', data: { a: 1 }, message: 'private' },
    { name: 'b', message: 'wrong', expect: 'right' },
  ];
  const report = await scan(origin, { token, tests });
  expect(report.tests[1].failure).toContain('got "wrong ...');
  expect(JSON.stringify(report)).not.toMatch(/private \.|Zq81Lm/);
});

test.each([
  [[{ message: 'a', expct: 'b' }], 'tests[0] has an unknown key, "expct". Did you mean "expect"?'],
  [[{ expect: 'b' }], 'tests[0] sends nothing'],
  [[{ turns: [{ message: 'a' }], expect: 'b' }], 'expect belongs in one'],
  [[{ message: 'a', expect: '(' }], 'tests[0].expect: Invalid regular expression'],
])('the library refuses the tests %j', async (tests, words) => {
  await expect(scan(await closedOrigin(), { tests })).rejects.toThrow(words);
});

test('--message, --data @file and --file go out as one message, and --expect takes flags', async () => {
  const agent = await echoAgent();
  const data = scratchFile('order.json', '\ufeff{"order":12}\r\n');
  const flags = ['--message=Read', `--data=@${data}`, `--file=${scratchFile('A.PDF', PDF)}`, '--expect=/read!/i'];
  expect((await runCli([agent.origin, ...flags])).code).toBe(0);
  expect(sendsTo(agent)[0].message.parts).toMatchObject([
    { text: 'Read' },
    { data: { order: 12 } },
    { raw: PDF.toString('base64'), filename: 'A.PDF', mediaType: 'application/pdf' },
  ]);
});

test('a skill that uses up its deadline does not hide the broken one after it', async () => {
  const { origin } = await echoAgent({
    card: ({ skills }) => skills.forEach((skill, index) => (skill.examples = [['working', 'failed'][index]])),
    send: ({ ok, task, params }) => ok(task(/^(working|failed)$/.exec(textOf(params))?.[0] ?? 'completed', 'Hi')),
    get: ({ ok, bareTask }) => ok(bareTask('working')),
  });
  expect(findingsOf(await scan(origin, { skills: true, timeout: 1.5 }))).toEqual(['skill-failed', 'skill-untested']);
});

test('every failed test has a finding of its own, however many there are', async () => {
  const tests = Array.from({ length: 12 }, (_, index) => ({ name: `t${index}`, message: 'Hi', expect: 'Bye' }));
  const { findings } = await scan((await echoAgent()).origin, { tests });
  expect(findings.map(({ subjects, count }) => [subjects, count])).toEqual(tests.map(({ name }) => [[name], 1]));
});

test.each(['$19.50', 'Paris (France)', 'paris', 'Paris.*else', '/PARIS.*else/i', '/\\p{L}aris.*else/u'])(
  'the fix for the pattern %s, which just misses, gives one that passes',
  async (pattern) => {
    const answer = 'It is in Paris (France), for $19.50.\nAnything else?';
    const { origin } = await echoAgent({ send: ({ ok, message }) => ok(message(answer)) });
    const scanFor = (one) => scan(origin, { expect: one, tests: [{ message: 'Where?', expect: one }] });
    const advised = (await scanFor(pattern)).findings.map(({ fix }) => /write '(.+)'\.$/.exec(fix)?.[1]);
    expect(advised).toEqual([expect.any(String), advised[0]]);
    expect((await scanFor(advised[0])).passed).toBe(true);
  },
);

test.each([
  ['a question', ({ ok, task }) => ok(task('input-required', 'Which order?')), 'state: input-required'],
  ["a gateway's error", () => ({ status: 502, body: 'Bad Gateway' }), "in the proxy's"],
])('a test that meets %s is told what to do about it', async (_name, send, words) => {
  const { origin } = await echoAgent({
    send: (tools) => (textOf(tools.params) === 'Refund' ? send(tools) : tools.ok(tools.message('Hi'))),
  });
  expect((await scan(origin, { tests: [{ message: 'Refund' }] })).findings[0].fix).toContain(words);
});

test('the tests of an agent that is down behind its gateway count as not run', async () => {
  const { origin } = await echoAgent({ endpoint: () => ({ status: 502, body: 'Bad Gateway' }) });
  const { tests } = await scan(origin, { tests: [{ message: 'Refund' }] });
  expect(tests).toMatchObject([{ passed: false, failure: expect.stringContaining('could not be run') }]);
});

test('a baseline that was recorded with a refused token does not let that token pass', async () => {
  const { origin } = await guardedAgent('the-right-token');
  const options = { token: 'an-expired-token', tests: [{ message: 'Hi' }] };
  const baseline = scratchFile('baseline.json', JSON.stringify(await scan(origin, options)));
  const { passed, findings } = await scan(origin, { ...options, baseline });
  expect([passed, findings.find(({ failsGate }) => failsGate).rule]).toEqual([false, 'auth-rejected']);
});
