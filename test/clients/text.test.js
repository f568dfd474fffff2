import { expect, test } from 'vitest';
import { startAgent } from '../../fixtures/agents/server.js';
import { startSdkAgent } from '../../fixtures/sdk/index.js';
import { forThisTest, runCli } from '../support/index.js';

test.each(['0.3', '1'])('a default agent on SDK %s fits one screen, with its clients', async (sdk) => {
  const { origin } = await forThisTest(startSdkAgent({ sdk, streaming: true }));
  const { stdout } = await runCli([origin], { env: { COLUMNS: '80' } });
  expect(stdout).toContain('Clients: ');
  expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(24);
});

test('clients that fail alike share a line, and --verbose says everything', async () => {
  const { origin } = await forThisTest(startAgent({ version: '0.3' }));
  const [brief, verbose] = await Promise.all([runCli([origin]), runCli([origin, '--verbose'])]);
  expect(brief.stdout).toContain('  js-1, go: Needs a 1.0 card, with supportedInterfaces.\n\n');
  expect(brief.stdout).not.toContain('Calls over');
  expect(verbose.stdout).toContain('js-0.3 (@a2a-js/sdk 0.3.14): Calls over JSONRPC 0.3.');
  expect(verbose.stdout).toContain('legacyCompat');
});
