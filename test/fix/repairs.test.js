import { describe, expect, test } from 'vitest';
import { guideCard, requiring, soundCard } from '../../fixtures/agents/cards.js';
import { findingsOf, scanCard } from '../support/index.js';
import { cardWith, fixed } from './support.js';

const URL = 'https://agent.parceldesk.net/a2a';
const skill = (fields) => ({ skills: [{ id: 'a', name: 'A', description: 'Does a.', tags: ['a'], ...fields }] });
const entry = (protocolBinding, url = URL) => ({ url, protocolBinding, protocolVersion: '1.0' });
const listing = (...supportedInterfaces) => ({ supportedInterfaces });
const KEY_03 = { type: 'apiKey', in: 'header', name: 'X-Key' };
const KEY_1 = { apiKeySecurityScheme: { location: 'header', name: 'X-Key' } };
const flow = { tokenUrl: 'https://id.parceldesk.net/token', scopes: {} };
const oauthCase = { flows: { flow: { $case: 'clientCredentials', value: flow } } };

describe('a slip with one right answer is promised by the scan, and repaired', () => {
  test.each([
    ['snake_case', '0.3', { icon_url: URL }, { iconUrl: URL }],
    ['a word for a boolean', '1.0', { capabilities: { streaming: 'False' } }, { capabilities: { streaming: false } }],
    ['a number for a string', '0.3', { version: 2 }, { version: '2' }],
    ['a null', '0.3', { iconUrl: null }, {}],
    ['a null list', '1.0', { defaultInputModes: null }, {}],
    ['a bare mode', '1.0', { defaultInputModes: 'text' }, {}],
    ['a padded mode', '1.0', { defaultInputModes: [' Text '] }, {}],
    ['a bare tag', '0.3', skill({ tags: 'a' }), skill()],
    ['missing tags', '0.3', skill({ tags: undefined }), skill({ tags: [] })],
    ["PHP's empty object", '0.3', { capabilities: [] }, { capabilities: {} }],
    ['capability names', '0.3', { capabilities: ['streaming'] }, { capabilities: { streaming: true } }],
    [
      'a bare extension',
      '1.0',
      { capabilities: { extensions: [URL] } },
      { capabilities: { extensions: [{ uri: URL }] } },
    ],
    ['a binding', '1.0', listing(entry('JSON-RPC 2.0')), {}],
    ['a later binding', '1.0', listing(entry('JSONRPC'), entry('REST')), listing(entry('JSONRPC'), entry('HTTP+JSON'))],
    ['a choice', '0.3', requiring('0.3', { ...KEY_03, in: 'Header' }), requiring('0.3', KEY_03)],
    ['a scheme without a type', '0.3', requiring('0.3', { ...KEY_03, type: undefined }), requiring('0.3', KEY_03)],
    ['0.3 security in 1.0', '1.0', requiring('0.3', KEY_03), requiring('1.0', KEY_1)],
    ['1.0 security in 0.3', '0.3', requiring('1.0', KEY_1), requiring('0.3', KEY_03)],
    ['1.0 security in a hybrid', 'hybrid', requiring('1.0', KEY_1), requiring('1.0', { ...KEY_03, ...KEY_1 })],
    [
      'the $case form',
      '1.0',
      requiring('1.0', { scheme: { $case: 'oauth2SecurityScheme', value: oauthCase } }),
      requiring('1.0', { oauth2SecurityScheme: { flows: { clientCredentials: flow } } }),
    ],
  ])('%s', async (_name, version, wrong, right) => {
    const { findings } = await scanCard(cardWith(version, wrong));
    expect(findings.filter(({ severity }) => severity !== 'info').map(({ repairable }) => repairable)).toContain(true);
    const { card, passed } = await fixed(cardWith(version, wrong));
    expect(card).toEqual(cardWith(version, right));
    expect(findingsOf(await scanCard(card))).toEqual([]);
    expect(passed).toBe(true);
  });
});

describe('what only the owner knows stays a finding, and is not promised', () => {
  test.each([
    ['a name', '0.3', { name: undefined }],
    ['a relative URL', '0.3', { url: '/a2a' }],
    ["an interface's version", '1.0', listing({ ...entry('JSONRPC'), protocolVersion: undefined })],
    ['a version that is a number', '0.3', { protocolVersion: 0.3 }],
    ['capabilities of its own', '0.3', { capabilities: ['streaming', 'search'] }],
    ['tags with a comma', '0.3', skill({ tags: 'a, b' })],
    ['a vague binding', '1.0', listing(entry('HTTP'))],
    ['REST ahead of an interface that works', '1.0', listing(entry('REST', `${URL}/api`), entry('JSONRPC'))],
    ['a mode of many media types', '1.0', { defaultInputModes: ['image'] }],
    [
      'two OAuth flows',
      '1.0',
      requiring('1.0', { type: 'oauth2', flows: { clientCredentials: flow, password: flow } }),
    ],
  ])('%s', async (_name, version, fields) => {
    const card = cardWith(version, fields);
    const result = await fixed(card);
    expect(result.card).toEqual(card);
    expect(result.findings.filter(({ severity }) => severity !== 'info')).not.toEqual([]);
    expect((await scanCard(card)).findings.filter(({ repairable }) => repairable)).toEqual([]);
  });
});

test('a finding that is only partly repaired is not promised', async () => {
  const card = cardWith('0.3', { name: undefined, defaultInputModes: undefined });
  expect((await scanCard(card)).findings[0]).not.toHaveProperty('repairable');
  const { changes, findings, passed } = await fixed(card);
  expect(changes).toEqual([{ pointer: '/defaultInputModes', note: 'wrote ["text/plain"]', assumed: true }]);
  expect([findings[0].message, passed]).toEqual(['name is missing', false]);
});

test('a card without a version gets the lists that clients need, and no version', async () => {
  const { card } = await fixed(guideCard(URL));
  expect(card).toMatchObject({ defaultOutputModes: ['text/plain'], skills: [{ tags: [] }] });
  expect(card).not.toHaveProperty('protocolVersion');
});

test('a repair that would add an error is held back, and the others are made', async () => {
  const skills = soundCard().skills.map((one, index) => ({ ...one, id: index === 0 ? 1 : '1' }));
  const { card, withheld } = await fixed(cardWith('1.0', { skills, version: 2 }));
  expect(card).toEqual(cardWith('1.0', { skills, version: '2' }));
  expect(withheld).toMatchObject([{ pointer: '/skills/0/id', reason: 'it would add an error of skill-duplicate-id' }]);
});

test('a repair that would cost a client is held back', async () => {
  const supportedInterfaces = [entry('JSON-RPC', '/a2a'), entry('HTTP+JSON')];
  const { card, withheld } = await fixed(cardWith('1.0', { supportedInterfaces, version: 2 }));
  expect(card).toEqual(cardWith('1.0', { supportedInterfaces, version: '2' }));
  expect(withheld).toMatchObject([{ reason: expect.stringMatching(/js-1.* could no longer call the agent/) }]);
});

test('thousands of faults are repaired at once', async () => {
  const skills = Array.from({ length: 6000 }, (_, id) => ({
    id: `s${id}`,
    name: 'S',
    description: 'S',
    input_modes: 'text',
  }));
  const { card, passed } = await fixed(cardWith('0.3', { skills }));
  expect(card.skills.at(-1)).toEqual({
    id: 's5999',
    name: 'S',
    description: 'S',
    inputModes: ['text/plain'],
    tags: [],
  });
  expect(passed).toBe(true);
});
