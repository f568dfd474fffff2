import { beforeAll, describe, expect, test } from 'vitest';
import { startAgent } from '../../fixtures/agents/server.js';
import { withUrl } from '../../fixtures/catalog/parts.js';
import { Fleet } from '../../src/formats/fleet/fleet.js';
import { html } from '../../src/formats/html/index.js';
import { render } from '../../src/index.js';
import { forThisTest, scan } from '../support/index.js';
import { closedOrigin, faultyCard, HOSTILE, htmlElements, named } from './support.js';

const KINDS = {
  healthy: {},
  moved: withUrl((origin) => `${origin}/a2a/`),
  dead: { endpoint: () => ({ status: 404 }) },
  faulty: { card: (card) => ({ ...card, skills: faultyCard().skills }) },
};
const reports = {};
beforeAll(async () => {
  for (const [kind, options] of Object.entries(KINDS)) {
    const agent = await startAgent(options);
    reports[kind] = await scan(agent.origin);
    await agent.close();
  }
  reports.down = await scan(await closedOrigin());
});

/** Copies of a report, as if each agent had a host of its own. */
const copies = (kind, count, fields) =>
  Array.from({ length: count }, (_, index) => ({
    ...JSON.parse(JSON.stringify(reports[kind]).replaceAll(reports[kind].target, `https://${kind}-${index}.example`)),
    startedAt: '2027-01-02T03:04:05.000Z',
    ...fields,
  }));
const mixed = () =>
  Object.entries({ healthy: 5, faulty: 4, down: 1, dead: 2, moved: 3 }).flatMap((entry) => copies(...entry));

function overviewOf(all) {
  const fleet = new Fleet();
  for (const report of all) fleet.add(report);
  return fleet.overview();
}

test('causes come most harmful first, and agents that need another fix have another cause', () => {
  const { causes } = overviewOf(mixed());
  expect(causes.map(({ rule, agents, example }) => [rule, agents.length, example?.target])).toEqual([
    ['endpoint-not-found', 3, 'https://moved-0.example'],
    ['endpoint-not-found', 2, undefined],
    ['target-unreachable', 1, undefined],
    ['skill-duplicate-id', 4, undefined],
  ]);
  expect(causes[0].fix).toContain('https://moved-0.example/a2a');
});

test('one missing CORS setting is one cause, whichever headers each version sends', async () => {
  const scanOne = async (version) => scan((await forThisTest(startAgent({ version, cors: {} }))).origin);
  const { causes } = overviewOf([await scanOne('0.3'), await scanOne('1.0')]);
  expect(causes.map(({ rule, agents }) => [rule, agents.length])).toEqual([['cors-card', 2]]);
});

test("a cause's example does not repeat its title", async () => {
  const scanOne = async (body) =>
    scan((await forThisTest(startAgent({ endpoint: () => ({ status: 401, body }) }))).origin);
  const [{ title, found }] = overviewOf([await scanOne('No'), await scanOne('Never')]).causes;
  expect([title, found]).toEqual([expect.stringContaining('wants a login'), expect.stringMatching(/^HTTP 401/)]);
});

test('agents come worst first', () => {
  const kinds = overviewOf(mixed()).agents.map(({ verdict, passed }) => `${verdict} ${passed}`);
  expect([...new Set(kinds)]).toEqual(['broken false', 'unreachable false', 'callable false', 'callable true']);
});

test('agents that fare alike come in the order of their numbers, by their own names if they have some', () => {
  const numbers = Array.from({ length: 12 }, (_, index) => index);
  const all = copies('healthy', 12).reverse();
  expect(overviewOf(all).agents.map(({ target }) => target)).toEqual(
    numbers.map((n) => `https://healthy-${n}.example`),
  );
  const labelled = all.map((report, index) => ({ ...report, name: `a${index}` }));
  expect(overviewOf(labelled).agents.map(({ name }) => name)).toEqual(numbers.map((n) => `a${n}`));
});

test('the badge of one agent keeps its grade when another is gone', async () => {
  const gone = { ...reports.down, verdict: 'unverified', changes: [{ kind: 'target-gone', breaking: false }] };
  expect(await render([reports.healthy, gone], 'badge')).toContain('A+ · callable');
});

test('an accepted finding is no cause, unless it keeps the agent from being called', () => {
  const accept = (report) => ({
    ...report,
    passed: true,
    findings: report.findings.map((one) => ({ ...one, failsGate: undefined, accepted: 'ignored' })),
  });
  const { causes } = overviewOf([reports.faulty, reports.dead].map(accept));
  expect(causes.map(({ rule }) => rule)).toEqual(['endpoint-not-found']);
});

describe.each(['text', 'markdown', 'html'])('%s', (format) => {
  const shown = async (all) => {
    const output = await render(all, format, { width: 500 });
    return format === 'html' ? named(htmlElements(output), 'html')[0].text : output.replace(/[`\\]/g, '');
  };

  test('leads with the counts, the date and the depth, and has names and every fix', async () => {
    const text = await shown(mixed());
    const order = [
      '15 agents: 9 callable, 5 broken, 0 unverified, 1 unreachable',
      '2027-01-02 03:04 UTC, with a real message',
      'Why 6 agents cannot be called',
      'Errors and failed checks, in 4 agents',
      'healthy-0.example',
    ];
    const places = order.map((part) => text.indexOf(part));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect(text).toContain('Parcel Desk');
    for (const { fix } of overviewOf(mixed()).causes) expect(text).toContain(fix);
  });

  test('is the same whichever scan finished first', async () => {
    expect(await shown(mixed().reverse())).toBe(await shown(mixed()));
  });

  test('drops no cause, however many there are', async () => {
    const many = copies('faulty', 40).map((report, index) => ({
      ...report,
      findings: [{ ...report.findings[0], rule: `new-${index}`, fix: `Mend part ${index}.` }],
    }));
    expect((await shown(many)).match(/Mend part \d+/g).length).toBeGreaterThanOrEqual(40);
  });

  test('says that a ping shows little, and why a row with no finding failed', async () => {
    const gated = { probe: 'ping', verdict: 'unverified', passed: false, gate: ['the grade is below A+'] };
    const text = await shown([...copies('healthy', 11), ...copies('healthy', 1, gated)]);
    expect(text).toContain('11 with a real message and 1 with a ping only. Only a real message');
    expect(text).toContain('The gate failed because the grade is below A+');
  });

  test("shows each agent's tests under the name that the user gave it", async () => {
    const tests = [
      { name: 'order', passed: true, turns: [] },
      { name: 'refund', passed: false, turns: [] },
    ];
    const text = await shown(copies('healthy', 11, { name: 'billing', tests, passed: false }));
    expect(text).toMatch(/11 of 22 tests passed[^]*billing|billing[^]*11 of 22 tests passed/);
    expect(text).toContain('1 of 2 tests passed; failed: refund');
  });
});

test('hostile names and findings stay text in the HTML', async () => {
  const [first] = reports.faulty.findings;
  const all = [...HOSTILE, ...HOSTILE, ...HOSTILE].map((text) => ({
    ...reports.faulty,
    name: text,
    target: text,
    findings: [{ ...first, message: text, fix: text }],
  }));
  const elements = htmlElements(await render(all, 'html'));
  expect([...named(elements, 'script'), ...named(elements, 'img')]).toEqual([]);
  expect(named(elements, 'a').filter(({ attributes }) => !attributes.href.startsWith('#agent'))).toEqual([]);
  for (const text of HOSTILE) expect(named(elements, 'tbody')[0].text).toContain(text);
});

test('a large project gets the overview alone, unless it asks for more', () => {
  const articles = (count, verbose) => {
    const renderer = html({ isList: false, verbose });
    for (const report of copies('healthy', count)) renderer.add(report);
    return named(htmlElements(renderer.end()), 'article').length;
  };
  expect([articles(50, false), articles(51, false), articles(51, true)]).toEqual([51, 1, 52]);
});
