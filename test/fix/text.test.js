import { expect, test } from 'vitest';
import { requiring, soundCard } from '../../fixtures/agents/cards.js';
import { fixCard } from '../../src/fix/index.js';
import { scanCard } from '../support/index.js';
import { cardWith, pretty } from './support.js';

const { capabilities: _, defaultInputModes: __, ...rest } = soundCard();
const extra = { limits: { burst: [1, 2] } };
const WRONG = {
  iconUrl: null,
  ...rest,
  capabilities: { streaming: null, pushNotifications: null },
  ...requiring('0.3', { type: 'http', scheme: 'Bearer', ...extra }),
  provider: null,
};
const RIGHT = {
  ...rest,
  capabilities: {},
  defaultInputModes: ['text/plain'],
  ...requiring('1.0', { httpAuthSecurityScheme: { scheme: 'Bearer', ...extra } }),
};
const STYLES = {
  'two spaces': pretty,
  'tabs and no final line end': (card) => JSON.stringify(card, null, '\t'),
  'four spaces and CRLF': (card) => `${JSON.stringify(card, null, 4)}\n`.replaceAll('\n', '\r\n'),
  minified: (card) => JSON.stringify(card),
};

test.each(Object.entries(STYLES))('keeps the order and the style: %s', async (_name, write) => {
  const { text } = await fixCard(write(WRONG));
  expect(text).toBe(write(JSON.parse(text)));
  expect(Object.entries(JSON.parse(text))).toEqual(Object.entries(RIGHT));
});

test('keeps the spelling of numbers and escapes, also in what it moves', async () => {
  const own = '"__proto__": [1.0, 1e3, 12345678901234567890, "\\u00e9"]';
  const card = cardWith('1.0', { version: 7, ...requiring('1.0', { type: 'http', scheme: 'Bearer', own: 0 }) });
  const { text } = await fixCard(pretty(card).replace('"own": 0', own).replace(': 7', ': 1.10'));
  expect(text).toContain(`        ${own}\n`);
  expect(text).toContain('"version": "1.10"');
});

test('of a key that stands twice, repairs the one that counts', async () => {
  const twice = (last) => pretty(soundCard()).replace('"2.4.0"', `"1", "version": ${last}`);
  expect((await fixCard(twice('2'))).text).toBe(twice('"2"'));
});

test.each(['\n', '\r\n'])('removes a byte order mark, comments and trailing commas: %j', async (lineEnd) => {
  const right = pretty(cardWith('1.0', { description: 'See // and /* this */, ]' }));
  const wrong = `\ufeff// Top\n${right}`
    .replace('  "version": "2.4.0",', '  // It\'s "new"\n  "version": /* yes */"2.4.0", // late')
    .replace('"streaming": false', '"streaming": false, /* a\n b */')
    .replace('"delivery"\n', '"delivery",\n')
    .replaceAll('\n', lineEnd);
  expect((await scanCard(wrong)).findings).toMatchObject([{ rule: 'card-invalid-json', repairable: true }]);
  const { text, changes } = await fixCard(wrong);
  expect(text).toBe(right.replaceAll('\n', lineEnd));
  expect(changes.map(({ note }) => note)).toEqual([
    'removed the byte order mark',
    'removed 5 comments',
    'removed 2 trailing commas',
  ]);
});

test.each([
  ['a missing comma', pretty(soundCard()).replace(',', '')],
  ['two numbers around a comment', pretty(soundCard()).replace('"2.4.0"', '1/**/2')],
  ['Latin-1', Buffer.from(pretty(cardWith('1.0', { name: 'Café' })), 'latin1')],
  ['another format', '{ "openapi": "3.1.0", }'],
])('does not guess at %s', async (_name, content) => {
  expect(await fixCard(content)).toMatchObject({
    text: null,
    passed: false,
    findings: [{ rule: 'card-invalid-json' }],
  });
  expect((await scanCard(content)).findings[0]).not.toHaveProperty('repairable');
});
