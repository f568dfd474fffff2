import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../fixtures/agents/server.js';
import { scanAll } from '../../src/index.js';
import { ListResolver } from '../../src/net/dns.js';
import { forThisTest, scratchFile } from '../support/index.js';
import { collect, latch, scanAllOf, useNameServer } from './support.js';

const SERVER_FAILURE = 2;
const NO_SUCH_NAME = 3;
const LOOPBACK = { A: [127, 0, 0, 1], AAAA: [...Array(15).fill(0), 1] };
const onlyIpv4 = (type) => (type === 'A' ? LOOPBACK.A : []);

function resolverWith(hosts = '') {
  const resolver = new ListResolver(scratchFile('hosts', hosts));
  onTestFinished(() => resolver.close());
  return resolver;
}

test('slow names hold up no other target, and are scanned once they resolve', async () => {
  const slow = latch();
  await useNameServer(async (name, type) => {
    if (name.startsWith('slow')) await slow.opened;
    return onlyIpv4(type);
  });
  const { port } = await forThisTest(serve(() => undefined));
  const targets = [...Array.from({ length: 20 }, (_, index) => `slow-${index}`), 'quick'].map(
    (name) => `http://${name}.example:${port}`,
  );
  const reports = scanAll(targets, { allowPrivate: true });
  expect((await reports.next()).value).toMatchObject({ target: targets.at(-1), verdict: 'no-card' });
  slow.open();
  expect((await collect(reports)).map(({ verdict }) => verdict)).toEqual(Array(20).fill('no-card'));
});

test.each([
  ['no such name', () => NO_SUCH_NAME, 'DNS has no address'],
  ['no record', () => [], 'DNS has no address'],
  ['a server failure', () => SERVER_FAILURE, 'the DNS lookup failed'],
  ['a private address', (_name, type) => onlyIpv4(type), 'leads to a loopback address'],
])('reports %s', async (_case, answer, message) => {
  await useNameServer(answer);
  const site = await forThisTest(serve(() => undefined));
  const [report] = await scanAllOf([`http://shop.example:${site.port}`]);
  expect(report.findings[0].message).toContain(message);
  expect(site.requests).toEqual([]);
});

test('finds a name that has only IPv6, and does not wait on an IPv6 question that gets no answer', async () => {
  await useNameServer((name, type) => {
    if (name === 'six.example') return type === 'A' ? [] : LOOPBACK.AAAA;
    return type === 'A' ? LOOPBACK.A : latch().opened;
  });
  const { lookup } = resolverWith();
  expect([await lookup('six.example'), await lookup('four.example')]).toEqual([['::1'], ['127.0.0.1']]);
});

test('the hosts file comes before DNS', async () => {
  const asked = await useNameServer(() => NO_SUCH_NAME);
  const { lookup } = resolverWith('127.0.0.2\tbox Shop.example # old.example\r\n::1 shop.example\n');
  expect([await lookup('shop.example'), await lookup('box')]).toEqual([['127.0.0.2', '::1'], ['127.0.0.2']]);
  expect(asked).toEqual([]);
  await expect(lookup('old.example')).rejects.toThrow('ENOTFOUND');
});
