import { Task, TaskState, verifyAgentCardSignature } from '@a2a-js/sdk';
import { DefaultAgentCardResolver } from '@a2a-js/sdk/client';
import { A2AClient } from 'a2a-sdk-0.2/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startSdkAgent } from '../../fixtures/sdk/index.js';
import { JS_SDKS } from './js/sdks.js';

const BINDINGS = ['JSONRPC', 'HTTP+JSON', 'GRPC'];
const { 0.3: js03, 1: js1 } = JS_SDKS;

async function start(options) {
  const agent = await startSdkAgent(options);
  onTestFinished(agent.close);
  return agent;
}

test('SDK 0.2 echoes to its own client', async () => {
  const agent = await start({ sdk: '0.2' });
  const { result } = await new A2AClient(agent.origin).sendMessage(js03.ping());
  expect(result).toMatchObject({ status: { state: 'completed' }, artifacts: [{ parts: [{ text: 'ping' }] }] });
});

describe.each([
  ['SDK 0.3', { sdk: '0.3' }, js03],
  ['SDK 1', { sdk: '1', tenant: 'acme' }, js1],
  ['SDK 1 as 0.3', { sdk: '1', compat: true }, js03],
])('%s', (_name, options, { connectWithGrpc, ping }) => {
  const connect = ({ origin }) => connectWithGrpc(origin);

  test.each(BINDINGS)('answers with a message on %s', async (binding) => {
    const agent = await start({ ...options, bindings: [binding], reply: 'message' });
    const { parts } = await (await connect(agent)).sendMessage(ping());
    expect(parts[0].text ?? parts[0].content.value).toBe('ping');
    expect(agent.runs).toHaveLength(1);
    expect(agent.requests.map(({ method }) => method)).toEqual(['GET', 'POST']);
  });

  test.each(BINDINGS)('streams a task on %s', async (binding) => {
    const client = await connect(await start({ ...options, bindings: [binding], streaming: true }));
    const events = [];
    for await (const event of client.sendMessageStream(ping())) events.push(event);
    expect(events).toHaveLength(3);
  });

  test('serves an extended card', async () => {
    const client = await connect(await start({ ...options, extendedCard: { name: 'Members only' } }));
    expect(await client.getAgentCard()).toMatchObject({ name: 'Members only' });
  });
});

test('`execute` decides the state of the task', async () => {
  const agent = await start({ execute: async () => ({ state: 'input-required', text: 'Which one?' }) });
  const { status } = Task.toJSON(await (await js1.connect(agent.origin)).sendMessage(js1.ping()));
  expect(status).toMatchObject({ state: 'TASK_STATE_INPUT_REQUIRED', message: { parts: [{ text: 'Which one?' }] } });
});

test('a run that never ends can be cancelled', async () => {
  const { origin } = await start({ execute: () => new Promise(() => {}) });
  const client = await js1.connect(origin);
  const { id } = await client.sendMessage(js1.ping({ returnImmediately: true }));
  expect((await client.cancelTask({ id })).status.state).toBe(TaskState.TASK_STATE_CANCELED);
});

test('a signed card verifies under the key that it names', async () => {
  const { origin } = await start({ sign: true });
  const card = await new DefaultAgentCardResolver().resolve(origin);
  const verify = verifyAgentCardSignature(async (_kid, jku) => (await (await fetch(jku)).json()).keys[0]);
  await expect(verify(card)).resolves.toBeUndefined();
});
