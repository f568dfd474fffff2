import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { requiring } from '../../fixtures/agents/cards.js';
import { CARD_PATH, startAgent } from '../../fixtures/agents/server.js';
import { capable, editing, hang, hangUp, withFields } from '../../fixtures/catalog/parts.js';
import { forThisTest, runCli, scan, scratchFile } from '../support/index.js';

const start = (options) => forThisTest(startAgent(options));
const count = ({ calls }, operation) => calls.filter((call) => call.operation === operation).length;
const NEVER_DONE = { send: ({ ok, task }) => ok(task('working')), get: ({ ok, bareTask }) => ok(bareTask('working')) };

test('a healthy scan is two round trips: the card, then everything else at once', async () => {
  const rounds = [];
  let round;
  // Each round is held until no more requests come, so one that waits for another's answer lands in the next.
  const before = (request) => {
    if (!round) {
      rounds.push([]);
      round = sleep(700).then(() => (round = undefined));
    }
    rounds.at(-1).push(request.pathname);
    return round;
  };
  const agent = await start({ version: 'hybrid', ...capable({ streaming: true, pushNotifications: true }), before });
  expect((await scan(agent.origin)).verdict).toBe('callable');
  expect(rounds).toHaveLength(2);
});

test('requests name the tool, and those that decide the verdict carry no Origin', async () => {
  const agent = await start();
  await scan(agent.origin);
  expect(agent.requests.every(({ headers }) => headers['user-agent'].startsWith('a2a-scan/'))).toBe(true);
  expect(
    agent.requests.filter(({ json }) => json?.method === 'SendMessage').map(({ headers }) => headers.origin),
  ).toEqual([undefined]);
});

const sends = ({ requests }) =>
  requests.filter(({ json }) => json?.params?.message).map(({ json }) => json.params.message.messageId);

test.each([
  ['a hang-up', hangUp, 2, 1],
  ['a 502', { status: 502 }, 2, 1],
  ['a 503', { status: 503 }, 2, 2],
  ['a 429', { status: 429, headers: { 'retry-after': '0' } }, 2, 2],
  ['a 429 whose Retry-After does not fit', { status: 429, headers: { 'retry-after': '600' } }, 1, 1],
  ['a 500', { status: 500 }, 1, 1],
])(
  "after %s the greeting and the user's message are sent as often as is safe, under one id",
  async (_name, answer, ...times) => {
    for (const [index, options] of [{}, { message: 'Refund order 12' }].entries()) {
      const agent = await start({ send: () => answer });
      await scan(agent.origin, options);
      expect(sends(agent)).toEqual(Array(times[index]).fill(sends(agent)[0]));
    }
  },
);

test('the card goes first, and then the message', async () => {
  const agent = await start({ version: 'hybrid', ...capable({ streaming: true, pushNotifications: true }) });
  await scan(agent.origin);
  expect(agent.requests.slice(0, 2).map(({ pathname, json }) => json?.method ?? pathname)).toEqual([
    CARD_PATH,
    'SendMessage',
  ]);
  expect([count(agent, 'send'), count(agent, 'stream')]).toEqual([2, 1]);
});

test('the token goes only to a target that asks for it', async () => {
  const asksByStatus = { endpoint: ({ headers }) => !headers.authorization && { status: 403 } };
  const hidesMissingFiles = { fallback: ({ method }) => method === 'GET' && { status: 403 } };
  const agents = await Promise.all([hidesMissingFiles, withFields(requiring('1.0')), asksByStatus].map(start));
  const { stdout } = await runCli([...agents.map(({ origin }) => origin), '--json'], {
    env: { A2A_SCAN_TOKEN: 'letmein-7f31' },
  });
  expect(agents.map(({ requests }) => requests.some(({ headers }) => headers.authorization))).toEqual([
    false,
    true,
    true,
  ]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).interfaces[0].reply?.state),
  ).toEqual(Array(3).fill('message'));
});

test('Ctrl-C cancels the task of a stream, and says that a blocking send may still run', async () => {
  let command;
  const stream = ({ stream, task }) => {
    setTimeout(() => command.kill('SIGINT'), 500);
    return { ...stream([task('working')]), staysOpen: true };
  };
  const agent = await start({ ...capable({ streaming: true }), send: () => hang, stream });
  const { code, stderr } = await runCli([agent.origin], { onStart: (child) => (command = child) });
  expect([code, count(agent, 'cancel')]).toEqual([130, 1]);
  expect(stderr).toContain(`A message to ${agent.origin} may still be running`);
});

test('six interfaces are called at most', async () => {
  const agent = await start(
    editing(
      (card) =>
        (card.supportedInterfaces = Array.from({ length: 3000 }, (_, n) => ({
          ...card.supportedInterfaces[0],
          tenant: `t${n}`,
        }))),
    ),
  );
  const report = await scan(agent.origin);
  expect(count(agent, 'send')).toBe(6);
  expect(report.interfaces[6].status).toBe('not tested: only 6 are called');
});

test('a task that is still running at the deadline is cancelled', async () => {
  const agent = await start(NEVER_DONE);
  await scan(agent.origin, { timeout: 1 });
  expect(agent.calls.filter(({ operation }) => operation === 'cancel').map(({ params }) => params.id)).toEqual([
    'task-1',
  ]);
});

test('a cancel that is turned away is tried once more, and the user is told if the task may still run', async () => {
  for (const [refusals, isTold] of [
    [1, false],
    [2, true],
  ]) {
    let left = refusals;
    const cancel = ({ ok, bareTask }) => (left-- > 0 ? { status: 429 } : ok(bareTask('canceled')));
    const agent = await start({ ...NEVER_DONE, cancel });
    const { stderr } = await runCli([agent.origin, '--timeout', '2']);
    expect([count(agent, 'cancel'), stderr.includes('may still be running')]).toEqual([2, isTold]);
  }
});

test("the user's message is not what shows whether strangers are let in", async () => {
  const agent = await start(withFields(requiring('1.0')));
  const { findings } = await scan(agent.origin, { token: 'letmein-7f31', message: 'Refund order 12' });
  expect(agent.requests.filter(({ text }) => text.includes('Refund order 12'))).toHaveLength(1);
  expect(findings.map(({ rule }) => rule)).toContain('auth-not-enforced');
});

test("a guarded skill's example runs once, even where strangers are let in", async () => {
  const { securitySchemes, securityRequirements } = requiring('1.0');
  const agent = await start(
    editing((card) =>
      Object.assign(card, { securitySchemes }, { skills: [{ ...card.skills[0], securityRequirements }] }),
    ),
  );
  const { findings } = await scan(agent.origin, { token: 'letmein-7f31', skills: true });
  expect(agent.requests.filter(({ text }) => text.includes(agent.card.skills[0].examples[0]))).toHaveLength(1);
  expect(findings.map(({ rule }) => rule)).toContain('auth-not-enforced');
});

test('an aborted scan cancels its task and rejects', async () => {
  const controller = new AbortController();
  const get = (tools) => {
    if (tools.params.id === 'task-1') controller.abort(new Error('enough'));
    return NEVER_DONE.get(tools);
  };
  const agent = await start({ ...NEVER_DONE, get });
  await expect(scan(agent.origin, { signal: controller.signal })).rejects.toThrow('enough');
  expect(count(agent, 'cancel')).toBe(1);
});

test('a file touches no network unless it is probed', async () => {
  const agent = await start();
  const file = scratchFile('card.json', agent.card);
  expect((await scan(file)).verdict).toBe('unverified');
  expect(agent.requests).toEqual([]);
  expect((await scan(file, { probe: 'message' })).verdict).toBe('callable');
});

test('--probe none does not touch the endpoint', async () => {
  const agent = await start();
  await scan(agent.origin, { probe: 'none' });
  expect(agent.requests.filter(({ pathname }) => pathname === '/a2a')).toEqual([]);
});

test('--endpoint keeps every call away from the URLs in the card', async () => {
  const [production, build] = [await start({ version: 'hybrid' }), await start({ version: 'hybrid' })];
  const report = await scan(scratchFile('card.json', production.card), { endpoint: `${build.origin}/a2a` });
  expect([report.verdict, count(build, 'send'), production.requests.length]).toEqual(['callable', 2, 0]);
});

test('--wait outlasts a start-up and sends one message', async () => {
  let refusals = 3;
  const agent = await start({ before: ({ pathname }) => pathname === CARD_PATH && refusals-- > 0 && { status: 503 } });
  expect((await scan(agent.origin, { wait: 30 })).verdict).toBe('callable');
  expect(count(agent, 'send')).toBe(1);
});

test('--skills gives a result for each skill', async () => {
  const { card } = await scan((await start()).origin, { skills: true });
  expect(card.skills.map(({ id, result }) => [id, result.status])).toEqual([
    ['track', 'answered'],
    ['hours', 'not-tested'],
  ]);
});

test.each([
  [
    'a stream whose first event is faulty',
    { ...capable({ streaming: true }), stream: ({ stream, task }) => stream([task('working', '', { contextId: 5 })]) },
  ],
  [
    'a stream that ends in a message',
    {
      ...capable({ streaming: true }),
      stream: ({ stream, task, message }) => stream([task('working'), message('Hi')]),
    },
  ],
])('the task of %s is cancelled', async (_name, options) => {
  const agent = await start(options);
  await scan(agent.origin);
  expect(count(agent, 'cancel')).toBe(1);
});

test.each(['Zk3vQ8nLw2Xr7TbY5cHd9JmP', 'Zk3vQ8nLw2Xr7TbY5cHd9JmP%3D%3D', 'Zk3vQ8nLw2%2BXr7TbY5%2fcHd9JmP'])(
  'the typed key %s signs in, so the answer and the card stay private',
  async (key) => {
    const agent = await start({ card: (card) => void (card.supportedInterfaces[0].url += `?code=${key}`) });
    const { verdict, snapshot, ...report } = await scan(`${agent.origin}/?code=${key}`);
    expect([verdict, snapshot.isSealed]).toEqual(['callable', true]);
    expect(JSON.stringify(report)).not.toContain('Oslo');
  },
);

test('a tenant that cannot be encoded is called all the same', async () => {
  const agent = await start({ card: (card) => void (card.supportedInterfaces[0].tenant = 'a\ud800') });
  expect((await scan(agent.origin)).verdict).toBe('callable');
});

/** Refuses the first try of each message, the stream's before the send's. */
async function scanRefusedOnce(headers) {
  const refused = new Set();
  async function before({ json }) {
    if (!json?.params?.message || refused.has(json.method)) return undefined;
    refused.add(json.method);
    if (json.method === 'SendMessage') await sleep(200);
    return { status: 429, headers };
  }
  const agent = await start({ before, ...capable({ streaming: true }) });
  return scan(agent.origin);
}

test('the message is tried again before the stream, whichever was refused first', async () => {
  const { exchanges } = await scanRefusedOnce();
  const answered = exchanges.filter(({ purpose, status }) => status === 200 && /^(message|stream)$/.test(purpose));
  expect(answered.map(({ purpose }) => purpose)).toEqual(['message', 'stream']);
});

test('a message that waits out a pause is not taken for slow, so no ping uses up its turn', async () => {
  const { verdict, exchanges } = await scanRefusedOnce({ 'retry-after': '3' });
  expect(verdict).toBe('callable');
  expect(exchanges.map(({ purpose }) => purpose)).not.toContain('ping');
});
