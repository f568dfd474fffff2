import pMap from 'p-map';
import { beforeAll, expect, test } from 'vitest';
import { CLIENT_FIXTURES } from '../../fixtures/catalog/clients.js';
import { CATALOG } from '../../fixtures/catalog/index.js';
import { scan } from '../support/index.js';
import { CLIENT_IDS, callWith } from './clients.js';
import { startFenced } from './fence.js';

/** Longer than the slow fixtures take, which is longer than the Python clients wait. */
const PATIENCE_SECONDS = 9;
const SCANS_AT_ONCE = 24;
const MOST_UNKNOWN = 0.06;

const FIXTURES = [...Object.values(CATALOG).flat(), ...CLIENT_FIXTURES].filter((fixture) => !fixture.public);

/** Each caller gets a server of its own, since some fixtures count their calls. */
async function withFresh(fixtures, use) {
  const agents = await Promise.all(fixtures.map(startFenced));
  try {
    return await use(agents);
  } finally {
    await Promise.all(agents.map((agent) => agent.close()));
  }
}

/** Without the fixture's own options, so the scan knows no more than a client does. */
function predict(fixture) {
  return withFresh([fixture], async ([agent]) => {
    const { clients } = await scan(agent.target, { timeout: PATIENCE_SECONDS });
    // The drivers send text, whatever the card asks for.
    const wantsData = String(agent.card.defaultInputModes) === 'application/json';
    return clients.length === 0 || agent.hasStrayed || wantsData ? [] : [{ fixture, clients }];
  });
}

function callAll(clientId, fixtures) {
  return withFresh(fixtures, (agents) =>
    callWith(
      clientId,
      agents.map(({ target }) => target.replace(/\.well-known\/agent-card\.json$/, '')),
      { deadlineMs: 60_000 },
    ),
  );
}

let cases;
beforeAll(async () => {
  cases = (await pMap(FIXTURES, predict, { concurrency: SCANS_AT_ONCE })).flat();
});

test.each(CLIENT_IDS)('the table predicts each outcome of %s', async (clientId) => {
  const rows = cases.map(({ fixture, clients }) => ({ fixture, ...clients.find(({ id }) => id === clientId) }));
  // An unknown predicts nothing, and some of those agents never answer.
  const predicted = rows.filter(({ status }) => status !== 'unknown');
  const outcomes = await callAll(
    clientId,
    predicted.map(({ fixture }) => fixture),
  );
  const count = (status) => rows.filter((row) => row.status === status).length;
  console.info(
    `${clientId}: ${rows.length} agents, ${count('works')} works, ${count('fails')} fails, ${count('unknown')} unknown`,
  );

  const results = predicted.map(({ fixture: { name }, status, reason }, index) => ({
    name,
    status,
    reason,
    ...outcomes[index],
  }));
  expect(results.filter(({ status, ok }) => ok !== (status === 'works'))).toEqual([]);
  expect(Math.min(count('works'), count('fails'))).toBeGreaterThan(60);
  expect(count('unknown') / rows.length).toBeLessThan(MOST_UNKNOWN);
});
