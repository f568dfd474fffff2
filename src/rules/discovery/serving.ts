import { readCard } from '../../card/card.js';
import type { CheckedCard } from '../../card/validate.js';
import type { Discovery } from '../../evidence.js';
import { LEGACY_PLACE } from '../../input/places.js';
import { isJsonType, mediaType } from '../../net/exchange.js';
import { isTurnkey } from '../../platforms/index.js';
import { CARD_PATH } from '../../platforms/platform.js';
import { describeStyle } from '../../predictions/find.js';
import { clip, listOf, quote, sentences } from '../../text/phrases.js';
import { adviceFor, adviceForCard } from '../advice.js';
import { describeResponse } from '../endpoint/describe.js';
import { anyOf, type CheckResult, type Context, cardRule, findingIf, type Rule, type RuleInfo } from '../rule.js';

/** A rule about how a card that was found is served. */
function servingRule<const Id extends string>(
  rule: RuleInfo<Id> & { check(discovery: Discovery, context: Context, card: CheckedCard): CheckResult },
): Rule<Id> {
  return cardRule({
    ...rule,
    check: (card, evidence) => evidence.discovery && rule.check(evidence.discovery, evidence, card),
  });
}

export const servingRules = [
  cardRule({
    id: 'card-legacy-path',
    severity: 'warning',
    cap: 'C',
    spec: '8.2',
    summary: 'The card is only at the old path',
    explanation: 'A2A 0.3 renamed agent.json to agent-card.json, and no current official client looks at the old name.',
    check(_card, evidence) {
      const { discovery, build } = evidence;
      const words = {
        message: 'The card is only at the old path, /.well-known/agent.json',
        detail: 'Clients look only at agent-card.json.',
      };
      if (build)
        return findingIf(build.place === LEGACY_PLACE, () => ({
          ...words,
          fix: 'Copy it to agent-card.json in the same folder.',
        }));
      if (!discovery) return undefined;
      const { chosen, twin } = discovery;
      return findingIf(chosen.place === 'legacy' && twin?.found.kind !== 'card', () => ({
        ...words,
        stops: anyOf('card-not-found'),
        fix: sentences(
          `Serve the same card at ${chosen.url.replace('/agent.json', '/agent-card.json')}.`,
          twin?.found.kind === 'html'
            ? adviceFor('card-is-html', twin.exchange, evidence)
            : adviceForCard('card-legacy-path', evidence),
        ),
        exchange: twin?.exchange,
      }));
    },
  }),
  servingRule({
    id: 'card-elsewhere',
    severity: 'warning',
    cap: 'C',
    spec: '8.2',
    summary: 'The card is not at a well-known path',
    explanation:
      "We found it through a link, a catalog, the server's own list of agents, or at a framework's or a vendor's path. Clients try only the well-known path under the URL that they are given, so each caller must be told where the card is.",
    check({ chosen, tried }, { stack }) {
      // Such a platform has no card at the usual place, so typing the card's URL hides nothing.
      const isAtPlatformsPlace = chosen.place === 'target' && stack.some(({ cardPlaces }) => cardPlaces);
      return findingIf(chosen.place === 'link' || isAtPlatformsPlace, () => {
        const usual = tried.find(({ place }) => place === 'current')?.url;
        const base = chosen.url.endsWith(CARD_PATH) && chosen.url.slice(0, -CARD_PATH.length);
        return {
          message: `The card is at ${clip(chosen.url)}, ${chosen.via ? `found only through ${chosen.via}` : 'which no client tries'}`,
          detail: 'Clients look only at the well-known path.',
          stops: anyOf('card-not-found', 'url-spelling'),
          fix: base
            ? sentences(
                `Give callers ${clip(base)}/ as the agent's address, and scan that.`,
                !stack.some(isTurnkey) && `Or serve the card at ${usual} too.`,
              )
            : `Serve it at ${usual ?? CARD_PATH} too${chosen.isEmbedded ? '' : ', or give each caller the URL of the card'}.`,
        };
      });
    },
  }),
  cardRule({
    id: 'card-legacy-differs',
    severity: 'warning',
    summary: 'The two well-known paths serve different cards',
    explanation:
      'Old clients read agent.json and new ones agent-card.json. When one is a stale copy, they see different agents.',
    check(card, { discovery, build, olderView }) {
      const twin = discovery?.twin?.found ?? build?.twin;
      if (twin?.kind !== 'card') return undefined;
      if (twin.text === card.text) return [];
      const other = readCard(twin);
      const facts = (one: typeof other) => ({
        name: one.value.name,
        version: one.value.version,
        skills: one.skills.map(({ id }) => id),
        // A card of another version is another view of the same agent; only what it says must agree.
        ...(other.shape.modern === card.shape.modern
          ? {
              description: one.value.description,
              capabilities: [one.streaming, one.pushNotifications],
              endpoints: one.interfaces.map(({ url }) => url),
            }
          : {}),
      });
      const differing = (one: typeof other) => {
        const ours: Record<string, unknown> = facts(one);
        return Object.entries(facts(other)).flatMap(([key, value]) =>
          JSON.stringify(value) === JSON.stringify(ours[key]) ? [] : key,
        );
      };
      const fields = differing(card);
      return findingIf(fields.length > 0 && (!olderView || differing(olderView).length > 0), () => ({
        message: `agent.json and agent-card.json disagree on ${listOf(fields)}`,
        kind: fields.join(),
        fix: 'Serve one card at both paths, or redirect agent.json to agent-card.json.',
        exchange: discovery?.twin?.exchange,
      }));
    },
  }),
  servingRule({
    id: 'card-redirect',
    severity: 'warning',
    summary: 'The card is behind a redirect',
    explanation: 'The Python client follows no redirect. Redirecting the old path to the current one is fine.',
    check({ chosen }) {
      const finalUrl = chosen.exchange.request.url;
      const isUpgrade = chosen.place === 'legacy' && finalUrl === chosen.url.replace('/agent.json', '/agent-card.json');
      return findingIf(finalUrl !== chosen.url && !isUpgrade, () => ({
        message: `The card's address redirects to ${clip(finalUrl)}`,
        detail: 'Not every client follows a redirect.',
        stops: anyOf('card-redirect'),
        fix: `Serve the card at ${chosen.url} itself, or give callers the final address.`,
      }));
    },
  }),
  servingRule({
    id: 'card-request-refused',
    severity: 'warning',
    spec: '8.2',
    summary: 'The card depends on a header that clients do not agree on',
    explanation:
      'No official client names JSON in Accept, and only some send A2A-Version. It is an error when Accept keeps one from the card. A server may refuse a version that it does not serve, so that is a warning.',
    check: ({ refusals = [] }) =>
      refusals.map((refusal) => ({
        message: `A request for the card ${describeStyle(refusal)} gets ${describeResponse(refusal.exchange)}`,
        fix: `Serve the card as JSON whatever the ${refusal.trait === 'accept' ? 'Accept' : 'A2A-Version'} header says, and without one too.`,
        kind: refusal.trait,
        exchange: refusal.exchange,
        stops: (obstacle) => obstacle.code === 'card-request-refused' && obstacle.refusal?.trait === refusal.trait,
        isErrorIfItStops: refusal.trait === 'accept',
      })),
  }),
  servingRule({
    id: 'card-content-type',
    severity: 'warning',
    spec: '14.1',
    summary: 'The card is not served as JSON',
    explanation: 'The official clients cope, but gateways, directories and stricter clients go by the media type.',
    check({ chosen: { exchange } }, evidence) {
      const type = mediaType(exchange.response);
      return findingIf(!isJsonType(type), () => ({
        message: `The card is served ${type ? `as ${quote(type, 60)}` : 'with no Content-Type'}`,
        kind: type,
        fix: sentences('Send Content-Type: application/json.', adviceFor('card-content-type', exchange, evidence)),
      }));
    },
  }),
  servingRule({
    id: 'card-cache-headers',
    severity: 'info',
    spec: '8.6.1',
    summary: 'The card has no caching headers',
    explanation: 'With neither Cache-Control nor an ETag, callers fetch the whole card before every conversation.',
    check: ({ chosen: { exchange } }, evidence) =>
      findingIf(!exchange.response?.headers['cache-control'] && !exchange.response?.headers.etag, () => ({
        message: 'The card has no Cache-Control or ETag header',
        fix: sentences(
          'Send Cache-Control: public, max-age=3600 and an ETag.',
          adviceFor('card-cache', exchange, evidence),
        ),
      })),
  }),
  servingRule({
    id: 'card-not-linked',
    severity: 'info',
    summary: 'llms.txt or SKILL.md does not link the card',
    explanation: 'Models that explore a site read these files first. One line there leads them to the agent.',
    check({ chosen }, { site }) {
      if (!site?.guides.length) return undefined;
      const names = site.guides.filter(({ cardLinks }) => cardLinks.length === 0).map(({ name }) => name);
      return findingIf(names.length > 0, () => ({
        message: `${listOf(names)} ${names.length > 1 ? 'do' : 'does'} not link the card`,
        fix: `Add the line: - [Agent Card](${chosen.url})`,
      }));
    },
  }),
];
