import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { CARD_PATH, startAgent } from '../../fixtures/agents/server.js';
import { PROXY_CHOICES } from '../../fixtures/proxies.js';
import { forThisTest, run, scan } from '../support/index.js';

/** Notes its name when it is reached, and hangs up. */
function startListener(name, reached) {
  const server = createServer((socket) => {
    reached.push(name);
    socket.on('error', () => {}).destroy();
  });
  return new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server)));
}

// curl 7.88, which Debian 12 has, matches no IPv6 address in no_proxy.
const isOldCurl = (await run('curl', ['--version'])).stdout.startsWith('curl 7.');
const choices = PROXY_CHOICES.filter(([url]) => !(isOldCurl && url.includes('[')));

test.each(choices)('curl sends %s under %o to %s', async (url, variables, expected) => {
  const reached = [];
  const ports = {};
  for (const name of ['A', 'B', 'server'])
    ports[name] = (await forThisTest(startListener(name, reached))).address().port;
  const env = Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, ports[value] ? `127.0.0.1:${ports[value]}` : value]),
  );
  // --connect-to leads every direct connection to loopback, whatever the URL says.
  await run('curl', ['-q', '--max-time', '5', '--connect-to', `::127.0.0.1:${ports.server}`, url], { env });
  expect(reached).toEqual([expected ?? 'server']);
});

test.each([
  ['/a2a', 'request-accept-refused', (accept) => accept === undefined],
  ['/a2a', 'request-accept-refused', (accept) => accept === 'application/json'],
  [CARD_PATH, 'card-request-refused', (accept) => accept === undefined],
])("a finding's command shows what %s does about Accept (%s, %#)", async (path, rule, isRefused) => {
  const before = ({ pathname, method, headers }) =>
    pathname === path && method !== 'OPTIONS' && isRefused(headers.accept) && { status: 406 };
  const { findings } = await scan((await forThisTest(startAgent({ before }))).origin);
  const { stdout } = await run('sh', ['-c', findings.find((finding) => finding.rule === rule).curl]);
  expect(stdout).toMatch(/^HTTP\/1.1 406/);
});
