import { request as forward } from 'node:http';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { requiring } from '../../fixtures/agents/cards.js';
import { serve, startAgent } from '../../fixtures/agents/server.js';
import { startFixture } from '../../fixtures/catalog/index.js';
import { at, cardIs, redirect, withFields, withUrl } from '../../fixtures/catalog/parts.js';
import { findingsOf, forThisTest, runCli, scan } from '../support/index.js';

const jws = (header) => ({
  protected: Buffer.from(JSON.stringify({ alg: 'ES256', kid: '1', ...header })).toString('base64url'),
  signature: 'AAAA',
});

test.each([
  ['an endpoint', (inside) => withUrl(`${inside}/a2a`), 'url-private'],
  [
    'a gRPC endpoint',
    (inside) =>
      withFields({
        supportedInterfaces: [{ url: new URL(inside).host, protocolBinding: 'GRPC', protocolVersion: '1.0' }],
      }),
    'url-private',
  ],
  ['a redirect', (inside) => cardIs(redirect(inside)), 'target-unreachable'],
  ['a jku', (inside) => withFields({ signatures: [jws({ jku: inside })] }), 'signature-unverified:warning'],
  [
    'auth metadata',
    (inside) =>
      withFields({
        securitySchemes: requiring('1.0', { openIdConnectSecurityScheme: { openIdConnectUrl: inside } })
          .securitySchemes,
      }),
    'auth-metadata-unreachable:warning',
  ],
  [
    'a link',
    (inside) => ({ cardPath: '/none', ...at({ '/llms.txt': { body: `${inside}/agent-card.json` } }) }),
    'card-missing',
  ],
])('a public target cannot lead to loopback through %s', async (_name, agentNaming, finding) => {
  const inside = await forThisTest(serve(() => ({})));
  let connections = 0;
  inside.server.on('connection', () => connections++);
  const { target, options } = await forThisTest(startFixture({ public: {}, agent: agentNaming(inside.origin) }));
  expect(findingsOf(await scan(target, options))).toEqual([finding]);
  expect(connections).toBe(0);
});

/** A proxy that leads every request to one loopback port. */
async function startProxy(port) {
  const seen = [];
  const proxy = await serve((request) => (response) => {
    seen.push(request.headers['proxy-authorization']);
    const { method, headers, pathname: path, text } = request;
    forward({ host: '127.0.0.1', port, method, headers, path }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end(text);
  });
  proxy.server.on('connect', (request, socket) => {
    seen.push(request.headers['proxy-authorization']);
    const upstream = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const [from, to] of [
      [socket, upstream],
      [upstream, socket],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  });
  return { ...proxy, seen };
}

test.each([
  ['HTTPS_PROXY', {}],
  ['HTTP_PROXY', 'http'],
])('%s carries every request, and its login stays out of the report', async (variable, serving) => {
  const agent = await forThisTest(startFixture({ public: serving }));
  const proxy = await forThisTest(startProxy(agent.port));
  const env = { [variable]: proxy.origin.replace('//', '//desk:proxy-pass@') };
  const { stdout } = await runCli([agent.target, '--resolve', agent.resolve[0], '--json', '--verbose'], { env });
  expect(JSON.parse(stdout).verdict).toBe('callable');
  expect(new Set(proxy.seen)).toEqual(new Set([`Basic ${btoa('desk:proxy-pass')}`]));
  expect(stdout).not.toMatch(new RegExp(`proxy-pass|${btoa('desk:proxy-pass')}`));
});

test('a loopback target goes past the proxy', async () => {
  const agent = await forThisTest(startAgent());
  const proxy = await forThisTest(startProxy(agent.port));
  expect((await runCli([agent.origin], { env: { HTTP_PROXY: proxy.origin } })).code).toBe(0);
  expect(proxy.seen).toEqual([]);
});

test('a private CA is trusted only through NODE_EXTRA_CA_CERTS', async () => {
  const { target, resolve } = await forThisTest(startFixture({ public: {} }));
  const args = [target, '--resolve', resolve[0]];
  expect([(await runCli(args)).code, (await runCli(args, { env: { NODE_EXTRA_CA_CERTS: '' } })).code]).toEqual([0, 3]);
});
