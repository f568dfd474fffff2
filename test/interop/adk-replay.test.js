import { expect, onTestFinished, test } from 'vitest';
import { startAdkReplay } from '../../fixtures/sdk/adk-replay.js';
import { callWith } from './clients.js';

test.each([
  ['js-0.3', false],
  ['js-1', true],
  ['python-0.3', false],
  ['python-1', true],
  ['go', true],
])('%s fares with the ADK replay as with the real server', async (clientId, ok) => {
  const { origin, runs, close } = await startAdkReplay();
  onTestFinished(close);
  expect(await callWith(clientId, [origin])).toMatchObject([{ ok }]);
  expect(runs).toHaveLength(ok ? 1 : 0);
});
