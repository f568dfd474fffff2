import { addressOf } from '../../card/interfaces.js';
import type { Build, Hazard } from '../../evidence.js';
import { CURRENT_PLACE, LEGACY_PLACE } from '../../input/places.js';
import { clip, quote } from '../../text/phrases.js';
import { shellWord } from '../../text/shell.js';
import {
  type CheckResult,
  type Context,
  cardRule,
  findingIf,
  type Rule,
  type RuleFinding,
  type RuleInfo,
} from '../rule.js';

const HAZARDS: Record<Hazard['code'], (hazard: { pattern: string; root: string }) => [what: string, fix: string]> = {
  'pages-artifact': () => [
    'uploads the folder with actions/upload-pages-artifact, which leaves out .well-known',
    'Use actions/upload-pages-artifact@v5 or later, with include-hidden-files: true.',
  ],
  artifact: () => [
    'uploads the folder with actions/upload-artifact, which leaves out .well-known',
    'Give that step include-hidden-files: true.',
  ],
  'gh-pages': () => [
    'publishes the folder with gh-pages, which leaves out .well-known',
    'Add --dotfiles --nojekyll to that command, with gh-pages 6.1 or later.',
  ],
  'pages-branch': () => [
    'points to GitHub Pages, which leaves out .well-known when it publishes a branch',
    'Put an empty file named .nojekyll beside .well-known.',
  ],
  jekyll: () => [
    'has Jekyll build this folder, which leaves out .well-known',
    'Add ".well-known" to its "include" list. If it has none, add the line: include: [".well-known"]',
  ],
  ignored: ({ pattern }) => [
    `leaves out ${quote(pattern)}, and with it the card`,
    `Remove that pattern, or narrow it so that ${CURRENT_PLACE} does not match.`,
  ],
  'assets-ignore': () => [
    'keeps the card from being uploaded to Cloudflare',
    'End the file with the two lines "!/.well-known" and "!/.well-known/*".',
  ],
  'forced-redirect': ({ pattern }) => [
    `forces the rule for ${quote(pattern)}, which answers in place of the card`,
    'Remove the "!" from the status of that rule, so that files go first.',
  ],
  'netlify-force': ({ pattern }) => [
    `forces the rule for ${quote(pattern)}, which answers in place of the card`,
    'Write force = false, so that files go first.',
  ],
  'cloudflare-redirect': ({ pattern }) => [
    `has a rule for ${quote(pattern)}, which Cloudflare follows even where a file exists`,
    'Make this the first line: /.well-known/* /.well-known/:splat 200',
  ],
  'vercel-routes': ({ pattern }) => [
    `follows the route ${quote(pattern)} before it looks for the card's file`,
    'Put { "handle": "filesystem" } ahead of that route.',
  ],
  'vercel-redirect': ({ pattern }) => [
    `redirects ${quote(pattern)}, and with it the card`,
    String.raw`Leave .well-known out of that source, as "/:path((?!\\.well-known/).*)" does.`,
  ],
  'azure-route': ({ pattern }) => [
    `has the route ${quote(pattern)}, which takes the card's path too`,
    'Put { "route": "/.well-known/*", "allowedRoles": ["anonymous"] } first in "routes".',
  ],
  'apache-rewrite': ({ pattern }) => [
    `has a RewriteRule for ${quote(pattern)}, which takes the card's path too`,
    String.raw`Put this line right above that rule: RewriteCond %{REQUEST_URI} !^/\.well-known/`,
  ],
  'apache-redirect': ({ pattern }) => [
    `has a RedirectMatch for ${quote(pattern)}, which takes the card's path too`,
    String.raw`Write that pattern as: ^(?!/\.well-known/).*?(?:${clip(pattern, 400)})`,
  ],
  'apache-files': ({ pattern }) => [
    `refuses files that match ${quote(pattern)}, the card too`,
    'End the file with a <Files agent-card.json> section that has the line "Require all granted".',
  ],
  'apache-deny': ({ pattern }) => [
    `denies files that match ${quote(pattern)}, the card too`,
    'End the file with a <Files agent-card.json> section that has the line "Allow from all".',
  ],
  'nginx-location': ({ pattern, root }) => [
    `gives the card's path to the location ${quote(pattern)}, which does not serve its file`,
    `Add to that server: location = /${CURRENT_PLACE} { ${root && `root ${shellWord(clip(root))}; `}}`,
  ],
};

/** A rule about a folder that has a card. */
function buildRule<const Id extends string>(
  rule: RuleInfo<Id> & { check(build: Build, context: Context): CheckResult },
): Rule<Id> {
  return cardRule({ ...rule, check: (_card, context) => context.build && rule.check(context.build, context) });
}

function aboutHazard({ code, file, pattern = '', root = '' }: Hazard): RuleFinding {
  const [what, fix] = HAZARDS[code]({ pattern, root });
  return { message: `${clip(file)} ${what}`, detail: 'Once deployed, no client finds the card.', fix, kind: code };
}

/** No finding is no pass where some settings could not be read. */
function unlessUnread(findings: RuleFinding[], { unread: [first] }: Build): CheckResult {
  if (findings.length > 0 || !first) return findings;
  return { notTested: `${clip(first.file)} could not be read: ${clip(first.reason)}` };
}

/** The words of `card-missing` for a folder. */
export function noCardIn({ path, source }: Build): RuleFinding {
  if (!source) {
    return {
      message: `The folder has no ${CURRENT_PLACE}`,
      fix: `Write the card to ${clip(`${path}/${CURRENT_PLACE}`)}, or name the folder that you deploy. For a host of this name, start with https://.`,
    };
  }
  return {
    message: `The build left out ${clip(source)}, which has the card`,
    detail: 'Many bundlers and copy commands skip names that start with a dot.',
    fix: `Have the build copy that folder, or end it with: cp -R ${shellWord(source)} ${shellWord(path)}`,
    kind: 'not-copied',
  };
}

export const buildRules = [
  buildRule({
    id: 'build-card-misplaced',
    severity: 'error',
    spec: '8.2',
    summary: 'The card is in the wrong place of the build folder',
    explanation:
      'Clients ask for /.well-known/agent-card.json, with the dot and in lower case. A card at that path under a subfolder is a warning that caps the grade at C: only callers that are given that path find it.',
    check({ path, place = '' }) {
      const isUnderPath = place.endsWith(`/${CURRENT_PLACE}`);
      const move = `Move it to ${clip(`${path}/${CURRENT_PLACE}`)}.`;
      const inner = shellWord(`${path}/${place.slice(0, -CURRENT_PLACE.length)}`);
      return findingIf(place !== CURRENT_PLACE && place !== LEGACY_PLACE, () => ({
        message: `The card is at ${quote(place)}, where no client looks${isUnderPath ? ' unless it is given that path' : ''}`,
        fix: isUnderPath ? `${move} Or, if that subfolder is what you deploy, scan it: a2a-scan ${inner}` : move,
        ...(isUnderPath && { severity: 'warning', cap: 'C' }),
      }));
    },
  }),
  buildRule({
    id: 'build-card-dropped',
    severity: 'error',
    summary: 'The deploy will leave out the .well-known folder',
    explanation:
      "GitHub's upload actions, the gh-pages package and Jekyll skip names that start with a dot, and a list of files to ignore can match the card. It is a warning where the folder only looks like a GitHub Pages branch, and for an artifact, which may be for something other than a deploy.",
    check: (build) =>
      unlessUnread(
        build.drops.map((hazard) => ({
          ...aboutHazard(hazard),
          severity: hazard.code === 'pages-branch' || hazard.code === 'artifact' ? 'warning' : 'error',
        })),
        build,
      ),
  }),
  buildRule({
    id: 'build-card-shadowed',
    severity: 'error',
    summary: 'A route of the host will answer in place of the card',
    explanation:
      "A single-page app's fallback is fine when files go first. This is for one that does not let them, in _redirects, netlify.toml, vercel.json, staticwebapp.config.json or .htaccess, and for an Apache or nginx rule that hides dot folders or JSON files.",
    check: (build) => unlessUnread(build.shadows.map(aboutHazard), build),
  }),
  buildRule({
    id: 'build-endpoint-static',
    severity: 'warning',
    summary: 'The endpoint is on the static site itself',
    explanation:
      'A CNAME file gives a GitHub Pages site its domain. Unless a proxy in front routes the path elsewhere, a message sent there reaches no agent.',
    check: ({ pagesHost }, { card }) =>
      findingIf(card?.preferred && pagesHost && addressOf(card.preferred)?.hostname === pagesHost, () => ({
        message: `The endpoint is on ${clip(pagesHost ?? '', 80)}, which CNAME gives to this static site`,
        fix: 'A static host cannot run an agent. Publish the URL of a server that answers A2A messages.',
        pointer: card?.preferred?.pointers.url,
      })),
  }),
];
