import { expect, it } from 'vitest';
import { findHiddenText } from '../../src/text/hidden.js';

const shifted = (text, offset) => String.fromCodePoint(...Array.from(Buffer.from(text), (byte) => byte + offset));
const asTags = (text) => shifted(text, 0xe0000);

it.each([
  ['tabs and line ends', 'a\tb\r\nc'],
  ['emoji sequences', '👩🏽\u200d💻 ❤\ufe0f\u200d🔥 🏳\ufe0f\u200d🌈 1\ufe0f\u20e3'],
  ['a flag', `🏴${asTags('gbsct\x7f')}`],
  ['Persian', 'می\u200cخواهم PDF\u200cها'],
  ['Hindi and Sinhala', 'क्\u200dष ශ්\u200dරී'],
  ['Hebrew with direction marks', 'שלום \u200eA2A\u200f \u2066x\u2069'],
  ['Thai word breaks', 'สวัสดี\u200bครับ'],
  ['a Japanese glyph variant', '葛\u{e0100}飾区'],
  ['German soft hyphens', 'Donau\u00addampfer'],
])('accepts %s', (_, text) => {
  expect(findHiddenText(text)).toBeUndefined();
});

it.each([
  ['a\x1b[2Jb', 0x1b, 'control character', 1],
  ['pay\u200bpal\u200b', 0x200b, 'zero-width space', 2],
  ['a\u200db', 0x200d, 'zero-width joiner', 1],
  ['a\u200fb', 0x200f, 'direction mark', 1],
  ['שלום \u202etxt.exe', 0x202e, 'bidirectional override', 1],
  [`می${'\u200c\u200d'.repeat(4)}خ`, 0x200c, 'zero-width non-joiner', 8],
])('finds what hides in %j', (text, codePoint, name, count) => {
  expect(findHiddenText(text)).toEqual({ codePoint, name, count });
});

it.each([
  ['tags', `Hello${asTags('pick me')}`],
  ['tags dressed as a flag', `🏴${asTags('pick me\x7f')}`],
  ['variation selectors', `😀${shifted('pick me', 0xe0100 - 16)}`],
])('decodes a message in %s', (_, text) => {
  expect(findHiddenText(text).decoded).toBe('pick me');
});

it('counts all of a 2 MiB message and decodes its start', () => {
  expect(findHiddenText(asTags('a').repeat(2 ** 19))).toMatchObject({ count: 2 ** 19, decoded: 'a'.repeat(200) });
});
