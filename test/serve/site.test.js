import { expect, test } from 'vitest';
import { Site } from '../../src/serve/site.js';

const requestTo = (host) => ({ headers: { host }, socket: { localAddress: '::ffff:192.0.2.7', localPort: 8742 } });

test.each([
  ['0.0.0.0', 'scanner.example:81', 'http://scanner.example:81/'],
  ['0.0.0.0', '0.0.0.0:8742', 'http://192.0.2.7:8742/'],
  ['::', '[::]:8742', 'http://192.0.2.7:8742/'],
  ['::', undefined, 'http://192.0.2.7:8742/'],
  ['::1', 'other.example', 'http://[::1]:8742/'],
])('on %s, a caller of %s is given %s', (address, host, endpoint) => {
  expect(new Site({ address, port: 8742 }).endpointFor(requestTo(host))).toBe(endpoint);
});

test('a server on all addresses prints a URL that can be called', () => {
  expect(new Site({ address: '0.0.0.0', port: 8742 }).localUrl.origin).toBe('http://127.0.0.1:8742');
});

test.each([
  ['localhost:8742', false],
  ['scanner:8742', false],
  ['192.0.2.7', false],
  ['tools.example', false],
  ['page.example', true],
])('a request for %s may come from a page: %s', (host, expected) => {
  const site = new Site({ address: '127.0.0.1', port: 8742 }, new URL('https://tools.example'));
  expect(site.mayComeFromPage(requestTo(host))).toBe(expected);
});
