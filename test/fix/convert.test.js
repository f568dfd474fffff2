import { ClientFactory } from '@a2a-js/sdk/client';
import { expect, test } from 'vitest';
import { guideCard, requiring, soundCard } from '../../fixtures/agents/cards.js';
import { serve } from '../../fixtures/agents/server.js';
import { startSdkAgent } from '../../fixtures/sdk/index.js';
import { findingsOf, forThisTest, scanCard } from '../support/index.js';
import { cardWith, fixed } from './support.js';

const URL = 'https://agent.parceldesk.net/a2a';
const VERSIONS = ['0.3', '1.0', 'hybrid'];
const entry = (url, protocolBinding, protocolVersion = '1.0') => ({ url, protocolBinding, protocolVersion });

test.each(VERSIONS.flatMap((from) => ['1.0', 'hybrid'].map((to) => [from, to])))('%s to %s', async (from, to) => {
  expect((await fixed(soundCard(from), { to })).card).toEqual(soundCard(to));
});

test("converts security, a skill's too, and the extended-card flag", async () => {
  const [skill] = soundCard().skills;
  const skills = [{ ...skill, security: [{ main: ['read'] }] }];
  const old = cardWith('0.3', { ...requiring('0.3'), supportsAuthenticatedExtendedCard: true, skills });
  const securityRequirements = [{ schemes: { main: { list: ['read'] } } }];
  const modern = cardWith('1.0', {
    ...requiring('1.0'),
    capabilities: { streaming: false, extendedAgentCard: true },
    skills: [{ ...skill, securityRequirements }],
  });
  const hybrid = {
    ...old,
    ...modern,
    supportedInterfaces: soundCard('hybrid').supportedInterfaces,
    securitySchemes: { main: { ...old.securitySchemes.main, ...modern.securitySchemes.main } },
    skills: [{ ...skills[0], securityRequirements }],
  };
  for (const card of [old, modern, hybrid]) {
    expect((await fixed(card, { to: '1.0' })).card).toEqual(modern);
    expect((await fixed(card, { to: 'hybrid' })).card).toEqual(hybrid);
  }
  expect(findingsOf(await scanCard(hybrid))).toEqual([]);
});

test('lists each interface once, in its order and with its unknown fields', async () => {
  const additionalInterfaces = [
    { url: `${URL}/rest`, transport: 'REST' },
    { url: URL, transport: 'JSONRPC', region: 'eu' },
  ];
  const { card } = await fixed(cardWith('0.3', { additionalInterfaces }), { to: '1.0' });
  expect(card.supportedInterfaces).toEqual([
    { ...entry(URL, 'JSONRPC'), region: 'eu' },
    entry(`${URL}/rest`, 'HTTP+JSON'),
  ]);
});

test("does not claim that a hybrid's 0.3 address speaks 1.0", async () => {
  const supportedInterfaces = [entry(`${URL}/v1`, 'JSONRPC')];
  const { card, changes } = await fixed(cardWith('0.3', { supportedInterfaces }), { to: '1.0' });
  expect(card).toEqual(cardWith('1.0', { supportedInterfaces }));
  expect(changes.map(({ note }) => note)).toContain(`no longer lists ${URL}, which the card does not offer as 1.0`);
});

test('does not make an interface of a stray url in a 1.0 card', async () => {
  const rest = soundCard('1.0', URL, 'HTTP+JSON');
  expect((await fixed({ ...rest, url: 'https://parceldesk.net/' }, { to: '1.0' })).card).toEqual(rest);
});

test('splits a scheme with two OAuth flows into alternatives', async () => {
  const flow = { tokenUrl: 'https://id.parceldesk.net/token', scopes: {} };
  const security = requiring('0.3', { type: 'oauth2', flows: { clientCredentials: flow, password: flow } });
  const { card } = await fixed(cardWith('0.3', security), { to: '1.0' });
  expect(card.securitySchemes).toEqual({
    main: { oauth2SecurityScheme: { flows: { clientCredentials: flow } } },
    main_password: { oauth2SecurityScheme: { flows: { password: flow } } },
  });
  expect(card.securityRequirements.map(({ schemes }) => Object.keys(schemes))).toEqual([['main'], ['main_password']]);
});

test("converts 0.1's authentication only where it says enough", async () => {
  const converted = async (schemes) =>
    (await fixed({ ...guideCard(URL), authentication: { schemes } }, { to: '1.0' })).card;
  const bearer = await converted(['Bearer']);
  expect(bearer.securitySchemes).toEqual({ bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } });
  expect(bearer).not.toHaveProperty('authentication');
  const key = await converted(['Bearer', 'ApiKey']);
  expect(key.authentication).toEqual({ schemes: ['Bearer', 'ApiKey'] });
  expect(key).not.toHaveProperty('securitySchemes');
});

test('a card without a URL is not converted, and says so', async () => {
  const { url: _, ...card } = soundCard('0.3');
  const withheld = [{ note: 'convert to 1.0' }];
  expect(await fixed(card, { to: '1.0' })).toMatchObject({ card, changes: [], withheld, passed: false });
});

test.each(['1.0', 'hybrid'])('the stock JavaScript client calls an official server through a %s card', async (to) => {
  const agent = await forThisTest(startSdkAgent({ sdk: '1' }));
  const old = { ...soundCard('0.3', `${agent.origin}/`, 'json-rpc'), ...requiring('0.3') };
  let published = old;
  const site = await forThisTest(serve(() => ({ json: published })));
  await expect(new ClientFactory().createFromUrl(site.origin)).rejects.toThrow(/transport/i);

  published = (await fixed(old, { to })).card;
  const client = await new ClientFactory().createFromUrl(site.origin);
  const parts = [{ content: { $case: 'text', value: 'Where is parcel 12?' } }];
  const reply = await client.sendMessage({ message: { messageId: 'm-1', role: 1, parts } });
  expect(JSON.stringify(reply)).toContain('Where is parcel 12?');
  expect(agent.runs).toHaveLength(1);
});
