import type { Evidence } from '../../evidence.js';
import { type Position, positionAt } from '../../json/source.js';
import { SYNTAX_FAULTS } from '../../json/syntax.js';
import { LIMITS, mebibytes } from '../../limits.js';
import { clip, listOf, plural, quote, sentences } from '../../text/phrases.js';
import { shellWord } from '../../text/shell.js';
import { adviceFor } from '../advice.js';
import { WHOLE_CARD } from '../card/examples.js';
import { inlineJson } from '../card/shown-values.js';
import { describeResponse } from '../endpoint/describe.js';
import type { RuleFinding } from '../rule.js';
import { noCardIn } from './build.js';
import { searchRule } from './reach.js';

const WHOLE_CARD_TEXT = inlineJson(WHOLE_CARD);
const PUBLISH = 'If this is an agent, publish its card at /.well-known/agent-card.json.';

/** What else there is to say about a site without a card. */
function aboutSite({ site }: Evidence): string | undefined {
  if (!site) return undefined;
  if (site.hasAgent) return 'An A2A server does answer at this URL, so only its card route is missing.';
  const offers = [...new Set(site.offers.map(({ kind }) => kind))];
  return sentences(
    offers.length > 0 && `The site offers ${listOf(offers)} instead.`,
    'A site that is no agent needs no card; --allow-no-card lets it pass.',
  );
}

/** What to say instead, of a host whose agents are under paths. */
function aboutItsAgents({ site }: Evidence): Pick<RuleFinding, 'message' | 'detail' | 'fix'> | undefined {
  const { agents = [], untried = 0, patterns = [] } = site ?? {};
  const commands = (targets: string[]) => targets.map((url) => `a2a-scan ${shellWord(url.slice(0, 500))}`).join('; ');
  if (agents.length > 0) {
    const names = agents.map(({ name }) => quote(name ?? 'unnamed', 60));
    return {
      message: `No card is at this address, but the host lists ${plural(agents.length, 'agent')} elsewhere`,
      detail: sentences(
        `It has ${listOf(names, names.length)}.`,
        untried > 0 && `It lists ${untried} more, which were not tried.`,
      ),
      fix: `Give callers an agent's own address, and scan that: ${commands(agents.map(({ target }) => target))}`,
    };
  }
  if (patterns.length === 0) return undefined;
  return {
    message: 'No card is at this address, but the host has A2A routes for agents by id',
    detail: 'Its OpenAPI description lists the routes, and not the ids.',
    fix: `Scan again with the agent's id in place of the braces: ${commands(patterns)}`,
  };
}

const describePlace = ({ line, column }: Position) => `It is at line ${line}, column ${column}.`;

export const contentRules = [
  searchRule({
    id: 'card-missing',
    severity: 'error',
    spec: '8.2',
    summary: 'There is no card',
    explanation:
      "No place that we try has a card. Static hosts often drop the .well-known folder on deploy, and servers often mount the agent's routes without the card's. The origin's card does not count for a target with a path, unless one of its interfaces is at that path. A host that lists several agents gets the command to scan each.",
    cause: 'card-missing',
    found: ['missing', 'other-agent'],
    words(found, _lookup, evidence) {
      const { discovery, site, build } = evidence;
      if (build) return noCardIn(build);
      const tried = discovery?.tried.filter(({ place, found }) => place !== 'target' || found.kind === 'missing') ?? [];
      const exchange = (tried.find(({ place }) => place === 'current') ?? discovery?.chosen)?.exchange;
      const paths = [
        ...new Set(tried.filter(({ found }) => found.kind !== 'other-agent').map(({ url }) => new URL(url).pathname)),
      ];
      if (found.kind === 'other-agent') {
        return {
          kind: found.kind,
          message: `No card for this path; the origin's card is another agent's, ${quote(found.name ?? 'unnamed', 60)}`,
          detail: `Tried ${listOf(paths)}. No interface of ${discovery?.chosen.url} is at this path.`,
          fix: "Publish this agent's card under its own path, or scan the origin to check the other agent.",
          exchange,
          ...(site?.agents?.some(({ name }) => name !== found.name) && aboutItsAgents(evidence)),
        };
      }
      const mount = "Mount the SDK's card route: agentCardHandler in JavaScript, create_agent_card_routes in Python.";
      return {
        message: 'No Agent Card was found',
        detail: sentences(
          `Tried ${listOf(paths)}.`,
          discovery?.isCatchAll && 'Every path gets the same answer.',
          exchange?.response?.status === 400 && `The server refuses the request itself: ${describeResponse(exchange)}.`,
          aboutSite(evidence),
        ),
        fix: site?.hasAgent ? mount : sentences(PUBLISH, adviceFor('card-missing', exchange, evidence)),
        exchange,
        ...aboutItsAgents(evidence),
      };
    },
  }),
  searchRule({
    id: 'card-is-html',
    severity: 'error',
    spec: '8.2',
    summary: 'A web page stands in place of the card',
    explanation:
      "A single-page app's fallback, or a soft 404, answers the card's path with HTML. We go by the body, since such pages are sometimes labelled as JSON.",
    cause: 'card-html',
    found: ['html'],
    words(_found, lookup, evidence) {
      if (!lookup) return { message: 'This is a web page, not a JSON card', fix: 'Save the JSON of the card itself.' };
      const finalUrl = lookup.exchange.request.url;
      return {
        message: `A web page answers at ${new URL(lookup.url).pathname}, not a card`,
        detail: sentences(
          finalUrl !== lookup.url && `It redirects to ${clip(finalUrl)}.`,
          evidence.discovery?.isCatchAll &&
            "A made-up path gets a page too, so this is a catch-all, such as a single-page app's.",
          aboutSite(evidence),
        ),
        fix: sentences(
          'If this is an agent, serve /.well-known/agent-card.json as a file or route ahead of the fallback.',
          adviceFor('card-is-html', lookup.exchange, evidence),
        ),
        ...aboutItsAgents(evidence),
      };
    },
  }),
  searchRule({
    id: 'card-not-a2a',
    severity: 'error',
    spec: '4.4.1',
    summary: 'The JSON is not an A2A card',
    explanation:
      'Many other formats are published as agent.json. A document counts as an A2A card when it has a field that only A2A has, or two of: a url, skills, and A2A capabilities.',
    cause: 'card-foreign',
    found: ['foreign'],
    words: ({ format, holdsCard }, lookup, evidence) => ({
      message: `${lookup ? new URL(lookup.url).pathname : 'This'} is not an A2A card: it is ${format}`,
      detail: aboutSite(evidence),
      fix: holdsCard
        ? 'Publish the card itself, as one JSON object.'
        : `For A2A clients, publish a card in this form: ${WHOLE_CARD_TEXT}`,
      ...aboutItsAgents(evidence),
    }),
  }),
  searchRule({
    id: 'card-invalid-json',
    severity: 'error',
    spec: '8.1',
    summary: 'The card is not valid JSON',
    explanation:
      'No client can read it. The usual mistakes are a trailing comma, a comment, an empty file, and an encoding other than UTF-8.',
    cause: 'card-invalid',
    found: ['invalid'],
    words: ({ text, fault: { code, offset } }) => ({
      message: `The card is not valid JSON: ${SYNTAX_FAULTS[code][0]}`,
      detail: code === 'empty' ? undefined : describePlace(positionAt(text, offset)),
      fix: sentences(SYNTAX_FAULTS[code][1], code === 'empty' && `Start from: ${WHOLE_CARD_TEXT}`),
      kind: code,
      offset,
      exchange: undefined,
    }),
  }),
  searchRule({
    id: 'card-too-large',
    severity: 'error',
    summary: 'The card is past the size or nesting limit',
    explanation: `A card may have ${mebibytes(LIMITS.cardBytes)} after decompression and ${LIMITS.nesting} levels of nesting. Real cards are a few kilobytes, and models read them whole.`,
    cause: 'card-too-large',
    found: ['too-large'],
    words: ({ limit }) => ({
      message: `The card ${limit}`,
      fix: 'Keep the card short and flat. Link to long schemas and documents, or move them to the extended card.',
    }),
  }),
];
