import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClientFactory } from '@a2a-js/sdk/client';
import { describe, expect, test } from 'vitest';
import { fixCard } from '../../src/fix/index.js';
import { ROOT, scanCard } from '../support/index.js';
import { expectPromisesKept, expectSettled } from './support.js';

/** A folder of published cards, with an index.tsv of file names and labels. They are never called. */
const FOLDER = process.env.A2A_SCAN_CARDS ?? join(ROOT, '../shared/cards');
const INDEX = join(FOLDER, 'index.tsv');
const rows = existsSync(INDEX) ? readFileSync(INDEX, 'utf8').trim().split('\n').slice(1) : [];
const cards = rows.map((row) => row.split('\t', 2)).filter(([, label]) => label !== 'foreign');

/** The path of every value, whatever the casing. Security, which changes shape, has tests of its own. */
function pathsIn(value, path = '') {
  if (value === null || /\/security/.test(path)) return [];
  const fields = typeof value === 'object' ? Object.entries(value) : [];
  return [
    path,
    ...fields.flatMap(([key, field]) => pathsIn(field, `${path}/${key.replaceAll('_', '').toLowerCase()}`)),
  ];
}

describe.skipIf(cards.length === 0)('published cards', () => {
  test.for(cards)('%s, %s', async ([file, label], { skip }) => {
    const original = readFileSync(join(FOLDER, file), 'utf8');
    skip((await scanCard(original)).card === null, 'not an A2A card');
    const text = await expectPromisesKept(original);
    expect(pathsIn(JSON.parse(text))).toEqual(expect.arrayContaining(pathsIn(JSON.parse(original))));

    for (const to of ['1.0', 'hybrid']) {
      const converted = await fixCard(original, { to, dropSignatures: true });
      await expectSettled(converted.text, { to });
      if (label !== 'sound') continue;
      expect(converted.passed).toBe(true);
      const client = await new ClientFactory().createFromAgentCard(JSON.parse(converted.text));
      expect(client.protocolVersion).toBe('1.0');
    }
  });
});
