import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { startAgent } from '../../fixtures/agents/server.js';
import { BUILD_CASES, PLACE, writeProject } from '../../fixtures/builds.js';
import { createSigner } from '../signature/signing.js';
import { findingsOf, forThisTest, run, runCli, scan, scratchFolder } from '../support/index.js';

const CARD = { [`dist/${PLACE}`]: soundCard() };

/** A repository with these files, and the path of its `dist`. */
const project = (files, change) => join(writeProject(scratchFolder(), files, change), 'dist');

const workflow = (uses, inputs) => ({
  '.github/workflows/deploy.yml': `jobs:\n  deploy:\n    steps:\n      - uses: ${uses}\n        with: { ${inputs} }\n`,
});
const pages = (version, inputs = '') =>
  workflow(`actions/upload-pages-artifact@${version}`, `path: ./dist/, ${inputs}`);
const script = (deploy) => ({ 'package.json': { scripts: { deploy } } });
const CNAME = { 'dist/CNAME': 'www.parceldesk.net\n' };
const ARTIFACT = workflow('actions/upload-artifact@v4', 'path: dist');
const NO_DOTS = 'location ~ /\\. { deny all; }';
const KEEPS = 'include-hidden-files: true';

// What needs no host to show, and the same project without the mistake.
const MISTAKES = [
  [
    'build-card-dropped:pages-artifact',
    pages(`${'7b'.repeat(20)} # v5.0.0`),
    workflow('actions/upload-pages-artifact@v5', 'path: docs'),
  ],
  ['build-card-dropped:pages-artifact', pages('v5'), pages('v5', 'include-hidden-files: "${{ inputs.all }}"')],
  [
    'build-card-dropped:artifact',
    { ...ARTIFACT, '.github/workflows/publish.yml': 'jobs: { a: { steps: [uses: actions/download-artifact@v4] } }' },
    ARTIFACT,
  ],
  ['build-card-dropped:pages-branch', script('gh-pages -t --dist=dist'), script('gh-pages -d storybook')],
  ['build-card-dropped:pages-branch', CNAME, { ...CNAME, 'dist/.nojekyll': '' }],
  ['build-card-dropped:pages-branch', CNAME, { ...CNAME, ...pages('v5', KEEPS) }],
  [
    'build-card-dropped:pages-branch',
    { ...CNAME, ...workflow('peaceiris/actions-gh-pages@v4', 'enable_jekyll: true') },
    { ...CNAME, ...workflow('peaceiris/actions-gh-pages@v4', '') },
  ],
  ['build-card-dropped:jekyll', { 'dist/_config.yaml': '' }, { 'dist/_config.yaml': '', ...pages('v5', KEEPS) }],
  [
    'build-card-shadowed:cloudflare-redirect',
    { 'wrangler.toml': '[assets]', 'dist/_redirects': '/* /app 200' },
    { 'wrangler.toml': 'main = "worker.js"', 'dist/_redirects': '/* /app 200' },
  ],
  [
    'build-card-shadowed:forced-redirect',
    { 'dist/_redirects': '/* /app 200!' },
    { 'dist/_redirects': '/* /.netlify/functions/site 200!' },
  ],
  [
    'build-card-shadowed:nginx-location',
    { 'nginx.conf': `http { root /site; server { return 301 https://$host; } server { ${NO_DOTS} } }` },
    { 'nginx.conf': `http { root /site; server { } server { ${NO_DOTS} } }` },
  ],
  [
    'build-endpoint-static',
    { 'dist/CNAME': 'agent.parceldesk.net\n', 'dist/.nojekyll': '' },
    { ...CNAME, 'dist/.nojekyll': '' },
  ],
  ['url-private:localhost', { [`dist/${PLACE}`]: soundCard('1.0', 'http://localhost:9999/a2a') }, {}],
  [
    'card-legacy-differs:name',
    { 'dist/.well-known/agent.json': { ...soundCard(), name: 'Old' } },
    { 'dist/.well-known/agent.json': soundCard() },
  ],
];

const keysOf = ({ findings }) => findings.map(({ key }) => key);
const fromWindows = (text) => (text.includes('"skills"') ? text : `\ufeff${text.replaceAll('\n', '\r\n')}`);

test.each(BUILD_CASES)('as on $host: $name', async ({ folder, files, seen, finding, fix, mended }) => {
  const scanOf = (all, change) => scan(join(writeProject(scratchFolder(), all, change), folder));
  const kindsOf = (report) => keysOf(report).map((key) => key.split(':')[1]);
  // A redirect may lead to the card, or not.
  if (seen !== 'redirect') expect(Boolean(finding)).toBe(seen !== 'card');
  const report = await scanOf(files);
  expect(kindsOf(report)).toEqual(finding ? [finding] : []);
  expect(report.checks.notTested.filter(({ rule }) => rule.startsWith('build-'))).toEqual([]);
  expect(kindsOf(await scanOf(files, fromWindows))).toEqual(kindsOf(report));
  if (fix) expect([report.findings[0].fix, keysOf(await scanOf(mended))]).toEqual([fix, []]);
});

test.each(MISTAKES)('%s (%#)', async (key, mistaken, mended) => {
  expect(keysOf(await scan(project({ ...CARD, ...mistaken })))).toEqual([key]);
  expect(keysOf(await scan(project({ ...CARD, ...mistaken }, fromWindows)))).toEqual([key]);
  const after = await scan(project({ ...CARD, ...mended }));
  expect([keysOf(after), after.grade]).toEqual([[], 'A']);
  expect(after.checks.passed).toContain(key.split(':')[0]);
});

test.each([
  ['agent-card.json', 'build-card-misplaced', 'D'],
  ['well-known/agent-card.json', 'build-card-misplaced', 'D'],
  ['.Well-Known/agent-card.json', 'build-card-misplaced', 'D'],
  ['.well-known/agent_card.json', 'build-card-misplaced', 'D'],
  ['.well-known/agent-card.json.txt', 'build-card-misplaced', 'D'],
  [`browser/${PLACE}`, 'build-card-misplaced:warning', 'C'],
  ['.well-known/agent.json', 'card-legacy-path:warning', 'C'],
])('a card at %s', async (place, finding, grade) => {
  const dist = project({ [`dist/${place}`]: soundCard() });
  const report = await scan(dist);
  expect([findingsOf(report), report.grade, report.target]).toEqual([[finding], grade, join(dist, place)]);
});

test('an address that only a developer can reach is an error in a build, and a warning in a file', async () => {
  const dist = project({ [`dist/${PLACE}`]: soundCard('1.0', 'http://localhost:9999/a2a') });
  expect(findingsOf(await scan(dist))).toEqual(['url-private']);
  expect(findingsOf(await scan(join(dist, PLACE)))).toEqual(['url-private:warning']);
});

test.each([
  ['netlify.toml', '[[redirects]\n', /netlify.toml could not be read: Invalid TOML/],
  ['vercel.json', '{\n"routes": [}', /vercel.json could not be read: .* at line 2/],
  ['.github/workflows/deploy.yml', '{[ "*a: &', /deploy.yml could not be read/],
  ['nginx.conf', 'server {', /braces do not match/],
  ['dist/_redirects', Buffer.from('/* /app 200!', 'utf16le').toString(), /not saved as UTF-8/],
  ['dist/.htaccess', 'RedirectMatch 404 \\A/[.]', /needs Perl's syntax/],
  ['dist/.htaccess', 'RedirectMatch 404 ((.*)*)*!', /takes too long/],
])('a %s that cannot be read is named, and neither passes nor fails (%#)', async (name, text, reason) => {
  const { findings, checks } = await scan(project({ ...CARD, [name]: text }));
  expect(findings).toEqual([]);
  expect(checks.notTested).toContainEqual({ rule: 'build-card-shadowed', reason: expect.stringMatching(reason) });
});

test("Vite's own output is found, and the command that we print restores a card that a copy left out", async () => {
  const dist = project({ 'index.html': '<title>Shop</title>', [`public/${PLACE}`]: soundCard() });
  const cwd = dirname(dist);
  await run('sh', ['-c', 'cp -R public/* index.html dist'], { cwd });
  const [{ key, fix }] = JSON.parse((await runCli(['dist', '--json'], { cwd })).stdout).findings;
  expect(key).toBe('card-missing:not-copied');
  await run('sh', ['-c', /cp -R .*/.exec(fix)[0]], { cwd });
  expect((await scan(dist)).grade).toBe('A');

  await build({ root: cwd, logLevel: 'silent', configFile: false });
  expect(await scan(dist)).toMatchObject({ grade: 'A', source: 'file', findings: [] });
});

test('a folder that is named like a host is not looked up, even with a probe', async () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'localhost'));
  const { code, stdout } = await runCli(['localhost', '--probe', 'message', '--json'], { cwd });
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { verdict: 'no-card', source: 'file', exchanges: [] }]);
  expect(await runCli(['fix', 'localhost'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/has no card/),
  });
});

test('its agent can be called before the deploy, and its card repaired in place', async () => {
  const agent = await forThisTest(startAgent({}));
  const dist = project({ [`dist/${PLACE}`]: { ...soundCard(), defaultInputModes: ['text'] } });
  await runCli(['fix', dist, '--write']);
  expect(JSON.parse(readFileSync(join(dist, PLACE), 'utf8')).defaultInputModes).toEqual(['text/plain']);
  const [{ url }] = (await scan(agent.origin, { probe: 'none' })).interfaces;
  expect((await scan(dist, { endpoint: url })).verdict).toBe('callable');
});

test("a signature is checked with the build's own key set, so an edit after signing fails before the deploy", async () => {
  const { jwks, withSdk } = await createSigner();
  const card = soundCard();
  const statusOf = async (origin, edit) => {
    const signed = await withSdk(card, { jku: `${origin}/keys/jwks.json` });
    const { signatures } = await scan(
      project({ [`dist/${PLACE}`]: { ...signed, ...edit }, 'dist/keys/jwks.json': jwks }),
    );
    return signatures[0].status;
  };
  const { origin } = new URL(card.supportedInterfaces[0].url);
  expect(await statusOf(origin)).toBe('valid');
  expect(await statusOf(origin, { description: 'Edited.' })).toBe('invalid');
  expect(await statusOf('https://login.elsewhere.example')).toBe('unverified');
});

test('a wrong --endpoint is corrected on the command line, not in the card', async () => {
  const { origin } = await forThisTest(startAgent());
  const { findings } = await scan(project(CARD), { endpoint: origin });
  expect(findings[0].fix).toContain(`Pass "${origin}/a2a" as --endpoint`);
});
