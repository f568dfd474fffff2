import fc from 'fast-check';
import { test } from 'vitest';
import { requiring, soundCard } from '../../fixtures/agents/cards.js';
import { fixCard } from '../../src/fix/index.js';
import { scanCard } from '../support/index.js';
import { expectOwnFieldsKept, expectPromisesKept, expectSettled } from './support.js';

const RUNS = { seed: 20_270_102, numRuns: 400 };
const TOKEN_URL = 'https://id.parceldesk.net/token';
const flow = { tokenUrl: TOKEN_URL, scopes: { read: 'Read' } };

const SECURITY = [
  {},
  requiring('0.3'),
  requiring('1.0'),
  requiring('0.3', { type: 'apiKey', in: 'header', name: 'X-Key' }),
  requiring('0.3', { in: 'header', name: 'X-Key' }),
  requiring('0.3', { type: 'oauth2', flows: { clientCredentials: flow, password: flow } }),
  requiring('1.0', { oauth2SecurityScheme: { flows: { clientCredentials: { tokenUrl: TOKEN_URL } } } }),
  requiring('1.0', { scheme: { $case: 'apiKeySecurityScheme', value: { location: 'query', name: 'key' } } }),
  { authentication: { schemes: ['Bearer'] } },
];
const ODD_VALUES = [null, '', 'true', 'text', 'REST', 'json-rpc', 'GRPC', '0.3', '/a2a', 1, 0.3, false, [], {}, ['x']];

/** Every place in a value, as its owner and key. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => (key.startsWith('x-') ? [] : [[value, key], ...placesIn(value[key])]));
}

const SLIPS = {
  replace: (owner, key, odd) => (owner[key] = structuredClone(odd)),
  remove: (owner, key) => (Array.isArray(owner) ? owner.splice(key, 1) : delete owner[key]),
  unwrap: (owner, key) => Array.isArray(owner[key]) && (owner[key] = owner[key][0] ?? null),
  // Beside the name of a scheme or a scope, a new key would be another such name.
  annotate: (owner, key, odd) => !/^(\d+|main|read)$/.test(key) && (owner[`x-${key}`] = odd),
  snake(owner, key) {
    const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    if (name === key) return;
    owner[name] = owner[key];
    delete owner[key];
  },
};

const cards = fc
  .record({
    version: fc.constantFrom('0.3', '1.0', 'hybrid'),
    security: fc.constantFrom(...SECURITY),
    hasRest: fc.boolean(),
    slips: fc.array(fc.tuple(fc.constantFrom(...Object.keys(SLIPS)), fc.nat(), fc.constantFrom(...ODD_VALUES))),
    indent: fc.constantFrom('', '  ', '\t'),
  })
  .map(({ version, security, hasRest, slips, indent }) => {
    const card = JSON.parse(JSON.stringify({ ...soundCard(version), ...security }));
    card.skills.pop();
    const url = 'https://agent.parceldesk.net/rest';
    if (hasRest) card.supportedInterfaces?.push({ url, protocolBinding: 'HTTP+JSON', protocolVersion: '1.0' });
    if (hasRest && card.url) card.additionalInterfaces = [{ url, transport: 'HTTP+JSON' }];
    for (const [slip, place, odd] of slips) {
      const places = placesIn(card);
      SLIPS[slip](...places[place % places.length], odd);
    }
    return JSON.stringify(card, null, indent);
  });

test('fix adds no error, loses no field or client, clears what a scan promised, and settles', async () => {
  const property = fc.asyncProperty(cards, async (text) => {
    fc.pre((await scanCard(text)).card !== null);
    await expectPromisesKept(text);
  });
  await fc.assert(property, RUNS);
});

test.each(['1.0', 'hybrid'])('--to %s loses no unknown field, and settles', async (to) => {
  const property = fc.asyncProperty(cards, async (original) => {
    const { text } = await fixCard(original, { to });
    fc.pre(text !== null);
    expectOwnFieldsKept(original, text);
    await expectSettled(text, { to });
  });
  await fc.assert(property, RUNS);
});
