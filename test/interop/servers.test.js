import { describe, expect, onTestFinished, test } from 'vitest';
import { JS_SDKS } from './js/sdks.js';
import { startServer } from './servers.js';

async function connect(version, options) {
  const { origin, close } = await startServer(options);
  onTestFinished(close);
  return JS_SDKS[version].connectWithGrpc(origin);
}

describe.each([
  ['python-0.3', '0.3', false],
  ['python-1', '1', false],
  ['python-1', '0.3', true],
  ['go', '1', false],
])('the %s server, called in %s', (sdk, version, compat) => {
  test.each(['JSONRPC', 'HTTP+JSON', 'GRPC'])('answers with a task on %s', async (binding) => {
    const client = await connect(version, { sdk, compat, bindings: [binding] });
    const { artifacts } = await client.sendMessage(JS_SDKS[version].ping());
    expect(JSON.stringify(artifacts)).toContain('"ping"');
  });

  test('streams a task', async () => {
    const client = await connect(version, { sdk, compat, streaming: true });
    const events = [];
    for await (const event of client.sendMessageStream(JS_SDKS[version].ping())) events.push(event);
    expect(events).toHaveLength(3);
    expect(JSON.stringify(events[1])).toContain('"ping"');
  });

  test('answers with a message', async () => {
    const client = await connect(version, { sdk, compat, reply: 'message' });
    const { parts } = await client.sendMessage(JS_SDKS[version].ping());
    expect(parts[0].text ?? parts[0].content.value).toBe('ping');
  });
});
