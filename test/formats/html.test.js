import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startAgent } from '../../fixtures/agents/server.js';
import { html } from '../../src/formats/html/index.js';
import { forThisTest, scanCard, scratchFile } from '../support/index.js';
import { faultyCard, HOSTILE, hostileAgent, htmlElements, mixedList, named, render, textsOf } from './support.js';

async function page(args) {
  const { output, reports } = await render('html', args);
  const errors = [];
  const elements = htmlElements(output, { onParseError: ({ code }) => errors.push(code) });
  expect(errors).toEqual([]);
  const byLink = ({ attributes: { href } }) => elements.find(({ attributes: { id } }) => `#${id}` === href);
  return { elements, reports, output, linked: named(elements, 'a').map(byLink) };
}

test('hostile text shows as it was sent, and adds no element or attribute', async () => {
  const { elements, linked } = await page([(await hostileAgent()).origin, '--verbose', '--skills']);
  for (const text of HOSTILE) expect(textsOf(elements, 'h3').join()).toContain(text);
  expect([...named(elements, 'script'), ...named(elements, 'img')]).toEqual([]);
  const attributes = new Set(elements.flatMap((element) => Object.keys(element.attributes)));
  expect(attributes).toEqual(
    new Set('lang charset http-equiv content name id class style scope href tabindex'.split(' ')),
  );
  expect(linked).not.toContain(undefined);
  expect(textsOf(elements, 'h2')).toEqual(
    expect.arrayContaining(['Interfaces', 'Findings', 'Card', 'Skills', 'Exchanges']),
  );
});

test.each([
  ['indented', JSON.stringify(faultyCard(), null, 4)],
  ['with CRLF and a byte-order mark', `\ufeff${JSON.stringify(faultyCard(), null, 2).replaceAll('\n', '\r\n')}`],
  ['on one line', JSON.stringify(faultyCard())],
])('a finding links to its line in a card that is %s', async (_, text) => {
  const { linked } = await page([scratchFile('card.json', text)]);
  expect(linked.map((line) => line.text.trim())).toEqual([
    '"id": "track",skill-duplicate-id',
    '"text"modes-not-media-types',
  ]);
});

test('only the start of a huge card is shown', async () => {
  const card = JSON.stringify({ ...faultyCard(), padding: Array.from({ length: 200_000 }, () => 1) });
  const { elements, output } = await page([scratchFile('card.json', card)]);
  expect(named(elements, 'li')).toHaveLength(3000);
  expect(output).toContain('Only the start is shown.');
});

test('a card that took credentials is left out', async () => {
  const agent = await forThisTest(startAgent({ before: ({ headers }) => !headers['x-key'] && { status: 401 } }));
  const { elements, reports } = await page([agent.origin, '--header', 'X-Key: open-sesame']);
  expect(reports[0].card.name).toBe('Parcel Desk');
  expect(textsOf(elements, 'h2')).not.toContain('Card');
});

test('several targets get an overview that links to each report', async () => {
  const first = scratchFile('a.json', faultyCard());
  const paths = [first, first.replace(/a\.json$/, 'b.json')];
  copyFileSync(...paths);
  const { linked } = await page(paths);
  const reports = linked.filter(({ name }) => name === 'article');
  paths.forEach((path, index) => expect(reports[index].text).toContain(`${path} is unverified`));
});

test('a list gets only the overview', async () => {
  const { origins, args } = await mixedList();
  const { elements } = await page(args);
  expect(textsOf(elements, 'h1')).toEqual(['1 of 3 agents cannot be called']);
  for (const origin of origins) expect(textsOf(elements, 'td').join()).toContain(origin);
});

test('clients and signatures have tables', async () => {
  const renderer = html({ isList: false });
  renderer.add({
    ...(await scanCard(faultyCard())),
    clients: [{ id: 'python-1', status: 'fails', reason: HOSTILE[0] }],
    signatures: [{ kid: HOSTILE[1], status: 'valid', alg: null, form: 'spec', keySource: 'pinned' }],
  });
  const cells = ['python-1', 'fails', HOSTILE[0], HOSTILE[1], 'valid', 'pinned', 'spec'];
  expect(textsOf(htmlElements(renderer.end()), 'td').slice(-cells.length)).toEqual(cells);
});
