import { expect, test } from 'vitest';
import { findTargets } from '../../src/serve/find-targets.js';

test.each([
  ['scan shop.example', 'shop.example'],
  ['Is shop.example callable? I mean shop.example!', 'shop.example'],
  ['please check https://x.example/a2a.', 'https://x.example/a2a'],
  ['`localhost:1234`', 'localhost:1234'],
  ['scan localhost', 'localhost'],
  ['scan desk:8080 at 10:30', 'desk:8080'],
  ['scan 127.0.0.1:80/a2a, thanks', '127.0.0.1:80/a2a'],
  ['scan [::1]:9999.', '[::1]:9999'],
  ['scan (http://[::1]).', 'http://[::1]'],
  ['scan [cafe.de]', 'cafe.de'],
  ['scan **shop.example**', 'shop.example'],
  ["scan 'bücher.example'", 'bücher.example'],
  ['[our agent](https://x.example/card.json?v=2)', 'https://x.example/card.json?v=2'],
  ['url=<https://x.example>', 'https://x.example'],
  ['a2a-scan 1.0, e.g. on Node.js: shop.example/card.json', 'shop.example/card.json'],
  ['I work at acme.example; scan https://x.example', 'https://x.example'],
  ['scan shop.example and tell ann@acme.example', 'shop.example'],
])('finds the target in %j', (text, target) => {
  expect(findTargets(text)).toEqual([target]);
});

test.each([
  '',
  'Hello. This is an automated check; please take no action.',
  'a2a-scan',
  'e.g. i.e. U.S.A. etc.',
  'version 1.0 or v0.3.14',
  'ann.lee@acme.example',
  'scan agent-card.json, README.md, ./card or /etc/passwd',
  `${'a'.repeat(3000)}.example`,
])('finds none in text %#', (text) => {
  expect(findTargets(text)).toEqual([]);
});

test('finds each of several targets', () => {
  expect(findTargets('a.example, b.example')).toEqual(['a.example', 'b.example']);
});
