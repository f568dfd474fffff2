import { expect, onTestFinished, test } from 'vitest';
import { startSdkAgent } from '../../fixtures/sdk/index.js';
import { CLIENT_IDS, callWith } from './clients.js';
import { startServer } from './servers.js';

function startAgent(clientId, options) {
  const [language, version] = clientId.split('-');
  return language === 'js' ? startSdkAgent({ sdk: version, ...options }) : startServer({ sdk: clientId, ...options });
}

test.each(CLIENT_IDS)('%s calls agents on its own SDK, and reports a missing card', async (clientId) => {
  const agents = await Promise.all([{ streaming: true }, { reply: 'message' }].map((o) => startAgent(clientId, o)));
  onTestFinished(() => Promise.all(agents.map(({ close }) => close())));
  const [streaming, plain] = agents.map(({ origin }) => origin);

  expect(await callWith(clientId, [streaming, `${plain}/nobody/`, plain])).toEqual([
    { ok: true },
    { ok: false, error: expect.stringContaining('404') },
    { ok: true },
  ]);
});

test('a client that is still waiting at the deadline has failed', async () => {
  const { origin, close } = await startSdkAgent({ execute: () => new Promise(() => {}) });
  onTestFinished(close);
  expect(await callWith('js-1', [origin], { deadlineMs: 1000 })).toEqual([
    { ok: false, error: 'Still waiting at the deadline' },
  ]);
});
