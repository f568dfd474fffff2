import { expect } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { fixCard } from '../../src/fix/index.js';
import { scanCard } from '../support/index.js';

export const pretty = (card) => `${JSON.stringify(card, null, 2)}\n`;
export const cardWith = (version, fields) => ({ ...soundCard(version), ...fields });

/** The result for a card given as an object, with the new card as `card`. */
export async function fixed(card, options) {
  const result = await fixCard(pretty(card), options);
  return { ...result, card: JSON.parse(result.text) };
}

function errorCounts({ findings }) {
  const counts = {};
  for (const { rule, severity, count } of findings)
    if (severity === 'error') counts[rule] = (counts[rule] ?? 0) + count;
  return counts;
}

/** Every key that is no spec's, with its value. The cards of these tests start such keys with "x-". */
function ownFields(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    key.startsWith('x-') ? `${key} ${JSON.stringify(field)}` : ownFields(field),
  );
}

export function expectOwnFieldsKept(before, after) {
  expect(ownFields(JSON.parse(after))).toEqual(expect.arrayContaining(ownFields(JSON.parse(before))));
}

export async function expectSettled(text, options) {
  expect(await fixCard(text, options)).toMatchObject({ text, changes: [] });
}

/** All that plain `fix` promises about any card. Returns the new text. */
export async function expectPromisesKept(original) {
  const { text } = await fixCard(original);
  const [before, after] = [await scanCard(original), await scanCard(text)];

  for (const [rule, count] of Object.entries(errorCounts(after))) {
    expect(count, `errors of ${rule}`).toBeLessThanOrEqual(errorCounts(before)[rule] ?? 0);
  }
  const failing = ({ clients }) => clients.filter(({ status }) => status === 'fails').map(({ id }) => id);
  expect(failing(before)).toEqual(expect.arrayContaining(failing(after)));
  expect(after.card.protocolVersions).toEqual(before.card.protocolVersions);
  const promised = before.findings.filter(({ repairable }) => repairable).map(({ message }) => message);
  expect(after.findings.filter(({ message }) => promised.includes(message))).toEqual([]);
  expectOwnFieldsKept(original, text);
  await expectSettled(text);
  return text;
}
