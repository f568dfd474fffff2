import { expect, test } from 'vitest';
import { CARD_PATH } from '../../fixtures/agents/server.js';
import { cardIs, redirect, withUrl } from '../../fixtures/catalog/parts.js';
import { forThisTest } from '../support/index.js';
import { startFenced } from './fence.js';

const ELSEWHERE = 'elsewhere.invalid';

test.each([
  ['an interface on another host', withUrl(`https://${ELSEWHERE}/a2a`)],
  ['an interface without a scheme', withUrl(`${ELSEWHERE}/a2a`)],
  ['an interface on a longer port', withUrl((origin) => `${origin}0/a2a`)],
  ['a redirect to another host', cardIs(redirect(`//${ELSEWHERE}/card.json`))],
  ['a card in pieces', cardIs({ body: '{', staysOpen: true })],
])('%s is never sent', async (name, agent) => {
  const fenced = await forThisTest(startFenced({ name, agent }));
  await expect(fetch(fenced.origin + CARD_PATH, { redirect: 'manual' })).rejects.toThrow('fetch failed');
  expect(fenced.hasStrayed).toBe(true);
});

test('a card that names only its own server is sent', async () => {
  const fenced = await forThisTest(startFenced({ name: 'sound' }));
  expect(await (await fetch(fenced.origin + CARD_PATH)).json()).toEqual(fenced.card);
  expect(fenced.hasStrayed).toBe(false);
});
