import { type Exchange, isServersOwn } from '../net/exchange.js';
import { cardFault, leansOnWildcard, requestedHeaders, trialFault } from '../predictions/cors.js';
import type { Severity } from '../report.js';
import { sentences } from '../text/phrases.js';
import { adviceFor } from './advice.js';
import { wasReached } from './endpoint/calls.js';
import { type Context, cardRule, findingIf, type RuleFinding } from './rule.js';

/** The user's own origin must pass, which is no matter for the grade. */
function severityFor({ asked }: Context, usual: Severity): Pick<RuleFinding, 'severity' | 'gradedAs'> {
  return { severity: asked.browserOrigin ? 'error' : usual, gradedAs: usual };
}

/** The preflight of an endpoint that is down says nothing about its CORS. */
function endpointTrial(context: Context) {
  const trial = context.browser?.endpoint;
  const probe = context.probes.find((one) => one.interface.id === trial?.interface);
  const isUp = probe && (wasReached(probe, context) || ['denied', 'payment'].includes(probe.turn.first.outcome.kind));
  return isUp && isServersOwn(trial?.preflight) ? trial : undefined;
}

/**
 * The endpoint's trial, when one server refuses the page for both the card and the call with the same header or lack
 * of one. That is one setting, so `cors-card` speaks for both, unless the user accepts that rule and not the other.
 */
function refusedAlike(context: Context): Exchange | undefined {
  const { browser, asked, policy, isLocal } = context;
  const preflight = endpointTrial(context)?.preflight;
  if (!browser?.card || !preflight || !cardFault(browser)) return undefined;
  if (asked.browserOrigin && policy.gate.ignore.includes('cors-card')) return undefined;
  const [ofCard, ofCall] = [browser.card.actual, preflight].map(({ request, response }) => {
    const { origin, port } = new URL(request.url);
    // On a developer's machine, localhost and 127.0.0.1 are one server.
    return `${isLocal ? port : origin} ${response?.headers['access-control-allow-origin']}`;
  });
  return ofCard === ofCall ? preflight : undefined;
}

const answerOptions = (preflight: Exchange) =>
  `Answer OPTIONS, ahead of any auth, with Access-Control-Allow-Origin and Access-Control-Allow-Headers: ${requestedHeaders(preflight).join(', ')}.`;

export const browserRules = [
  cardRule({
    id: 'cors-card',
    severity: 'warning',
    summary: 'A web page cannot read the card',
    explanation:
      'Inspectors, directories and agents that run in a browser need CORS headers. Calls between servers are not affected. When the endpoint is refused for the same reason, this one finding covers both. With --origin this is an error.',
    check(_card, evidence) {
      const { browser, asked } = evidence;
      if (!browser?.card) return undefined;
      const { actual } = browser.card;
      if (!isServersOwn(actual)) return { notTested: 'the request with an Origin got no usable answer' };
      const fault = cardFault(browser);
      const preflight = refusedAlike(evidence);
      return findingIf(fault, () => ({
        message: `A page on ${asked.browserOrigin ?? 'another origin'} cannot read the card${preflight ? ' or call the agent' : ''}: ${fault?.words}`,
        detail: asked.browserOrigin ? undefined : 'Only callers that run in a browser are affected.',
        kind: fault?.code,
        fix: sentences(
          `Send Access-Control-Allow-Origin: * with the card${preflight ? ' and with every answer' : ''}.`,
          preflight && answerOptions(preflight),
          actual.response?.headers['access-control-allow-origin'] &&
            !asked.browserOrigin &&
            'If only one origin is meant, scan with --origin.',
          // Most stacks have one setting for both.
          ...new Set([
            adviceFor('cors', actual, evidence),
            preflight && adviceFor('cors-preflight', preflight, evidence),
          ]),
        ),
        ...severityFor(evidence, 'warning'),
      }));
    },
  }),
  cardRule({
    id: 'cors-preflight',
    severity: 'warning',
    summary: 'A web page cannot call the agent',
    explanation:
      'A JSON POST, and any request with A2A-Version, needs a preflight that allows its headers, and then an answer that the page may read. This is info when neither the card nor the endpoint has any CORS, and an error with --origin.',
    check(_card, evidence) {
      const { browser } = evidence;
      const endpoint = endpointTrial(evidence);
      if (!browser) return undefined;
      if (refusedAlike(evidence)) return { notTested: 'the same setting fails cors-card' };
      const isCardReadable = browser.card !== undefined && !cardFault(browser);
      const cardTrial = isCardReadable && isServersOwn(browser.card?.preflight) ? browser.card : undefined;
      if (!endpoint && !cardTrial) return { notTested: 'the agent was not reached' };

      const hasAnyCors =
        isCardReadable || endpoint?.preflight?.response?.headers['access-control-allow-origin'] !== undefined;
      const { severity, gradedAs } = severityFor(evidence, hasAnyCors ? 'warning' : 'info');
      return [
        { trial: endpoint, place: 'endpoint', goal: 'call the agent' },
        { trial: cardTrial, place: 'card', goal: 'fetch the card with A2A-Version, as 1.0 clients do' },
      ].flatMap(({ trial, place, goal }): RuleFinding[] => {
        const found = trial && trialFault(trial, browser.origin);
        if (!trial?.preflight) return [];
        if (!found) {
          return findingIf(leansOnWildcard(trial.preflight), () => ({
            message:
              'Access-Control-Allow-Headers: * does not cover authorization by the Fetch standard, though Chromium accepts it',
            fix: 'List authorization by name.',
            kind: 'wildcard',
            severity: 'info',
          }));
        }
        return [
          {
            message: `A page cannot ${goal}; ${found.words}`,
            kind: `${place}:${found.isPreflight ? 'preflight' : 'answer'}:${found.code}`,
            fix: sentences(
              found.isPreflight
                ? answerOptions(trial.preflight)
                : 'Send Access-Control-Allow-Origin with every answer, errors too.',
              severity !== 'info' && adviceFor(found.isPreflight ? 'cors-preflight' : 'cors', found.exchange, evidence),
            ),
            severity,
            gradedAs,
            subjects: [trial.preflight.request.url],
            exchange: severity === 'info' ? undefined : found.exchange,
          },
        ];
      });
    },
  }),
  cardRule({
    id: 'cors-credentials',
    severity: 'warning',
    summary: 'Any origin may call with credentials',
    explanation:
      "The server echoes whatever Origin it gets and allows credentials, so any site can act with a visitor's cookies.",
    check(_card, { browser, asked }) {
      if (!browser?.card && !browser?.endpoint) return undefined;
      if (asked.browserOrigin) return { notTested: '--origin may be one that the server trusts' };
      const { endpoint, card, origin } = browser;
      const reflects = (exchange: Exchange | undefined) =>
        exchange?.response?.headers['access-control-allow-origin'] === origin &&
        exchange.response.headers['access-control-allow-credentials'] === 'true';
      const exchange = [endpoint?.preflight, endpoint?.actual, card?.actual].find(reflects);
      return findingIf(exchange, () => ({
        message: 'Any origin is echoed together with Access-Control-Allow-Credentials',
        detail: "Any site can make requests with a visitor's cookies and read the answers.",
        fix: 'Send Access-Control-Allow-Origin: * without credentials, or echo only origins that you trust.',
        exchange,
      }));
    },
  }),
];
