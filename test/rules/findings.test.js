import { expect, test } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { scanCard } from '../support/index.js';

const CARD = JSON.stringify({ ...soundCard('0.3'), capabilities: { streaming: 'yes' } }, null, 2);
const place = async (text) => (await scanCard(text)).findings[0];

test.each([
  ['clean', CARD],
  ['with a byte-order mark and CRLF', `\ufeff${CARD.replaceAll('\n', '\r\n')}`],
])('a finding has a pointer, a line, a column and the text there (%s)', async (_name, text) => {
  const line = CARD.split('\n').findIndex((one) => one.includes('streaming')) + 1;
  expect(await place(text)).toMatchObject({
    pointer: '/capabilities/streaming',
    line,
    column: 18,
    excerpt: '"streaming": "yes"',
  });
});

test('a pointer leads into the card as it is spelt', async () => {
  const { defaultInputModes: _modes, ...card } = soundCard('0.3');
  const { findings } = await scanCard({ ...card, default_input_modes: [7] });
  expect(findings.find(({ rule }) => rule === 'schema-type').pointer).toBe('/default_input_modes/0');
});

test('repeats are folded, with a count', async () => {
  const skills = Array.from({ length: 2000 }, (_, id) => ({ id: String(id), name: 'a', description: 'a', tags: 'a' }));
  expect(await place({ ...soundCard('0.3'), skills })).toMatchObject({
    message: expect.stringContaining('skills[].tags'),
    count: 2000,
  });
});

test.each([
  ['{\n  "a": 1,\n}', /trailing comma/, 2, 9],
  ['{\n  // note\n  "a": 1\n}', /comment/, 2, 3],
  ['{\n  "a": 1\n  "b": 2\n}', /comma is missing/, 3, 3],
  ["{'a': 1}", /single quotes/, 1, 2],
  ['{“a”: 1}', /typographic/, 1, 2],
  ['{"a": True}', /Python/, 1, 7],
  ['name: Desk', /no quotes/, 1, 1],
  ['```json\n{}\n```', /Markdown/, 1, 1],
  ['{"a": [1', /ends before/, 1, 9],
  [Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/, 1, 1],
  [Buffer.from('{"a": "é"}', 'latin1'), /not UTF-8/, 1, 8],
])('the slip in %s is named', async (text, message, line, column) => {
  expect(await place(text)).toMatchObject({
    rule: 'card-invalid-json',
    message: expect.stringMatching(message),
    line,
    column,
  });
});

test('in a minified card, the excerpt is the field and its value', async () => {
  expect((await place(JSON.stringify(JSON.parse(CARD)))).excerpt).toBe('capabilities.streaming: "yes"');
});

const withRepeatedIds = (ids) => {
  const card = soundCard();
  return { ...card, skills: ids.flatMap((id) => [id, id]).map((id) => ({ ...card.skills[0], id })) };
};
const IDS = Array.from({ length: 14 }, (_, index) => `s${index + 1}`);

test('eight faults of one rule have a finding each', async () => {
  const { findings } = await scanCard(withRepeatedIds(IDS.slice(0, 8)));
  expect(findings.map(({ message }) => /"(.*)"/.exec(message)[1])).toEqual(IDS.slice(0, 8));
});

test('past that, the last finding speaks for the rest, and not as one of them', async () => {
  const { findings } = await scanCard(withRepeatedIds(IDS));
  expect(findings).toHaveLength(8);
  expect(findings[7]).toMatchObject({
    message: 'Two skills have the same id, in 7 more cases',
    detail: expect.stringMatching(/^The skill id "s8" is .* "s12" is used more than once\. And 2 more\.$/),
    fix: findings[0].fix,
    subjects: IDS.slice(7),
    keys: IDS.slice(7).map((id) => `skill-duplicate-id:${id}`),
  });
  expect(findings[7].excerpt).toBeUndefined();
});

test.each([
  ['nothing has changed', IDS, true],
  ['one of the first is mended', IDS.slice(1), true],
  ['one of the folded is mended', IDS.slice(0, -1), true],
  ['they come in another order', IDS.toReversed(), true],
  ['one more is folded in', [...IDS, 'new'], false],
])('a baseline with folded faults, when %s', async (_name, ids, passed) => {
  const baseline = await scanCard(withRepeatedIds(IDS));
  expect((await scanCard(withRepeatedIds(ids), { baseline })).passed).toBe(passed);
});

test.each([
  ['shop.parceldesk.net/a2a', 'Publish "https://shop.parceldesk.net/a2a".'],
  ['0.0.0.0:8000', "Publish the endpoint's whole public URL, starting with https://."],
  ['agent.default.svc/a2a', "Publish the endpoint's whole public URL, starting with https://."],
])('the fix for the endpoint %s names no address that callers cannot reach', async (url, fix) => {
  expect(await place(soundCard('1.0', url))).toMatchObject({ rule: 'url-invalid', fix });
});
