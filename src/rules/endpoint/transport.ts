import { bareHost, portOf } from '../../net/address.js';
import type { Exchange } from '../../net/exchange.js';
import { redirectTarget } from '../../net/exchange.js';
import { withoutRoute } from '../../protocol/rest.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceFor, adviceForUrl } from '../advice.js';
import { FIX_BY_LAYER } from '../discovery/reach.js';
import type { Context, RuleFinding } from '../rule.js';
import { callRule } from './calls.js';
import { cure } from './cure.js';
import { describeResponse } from './describe.js';

/** The card is a file, and the server that has it takes no POST. */
function servesOnlyFiles({ request, response }: Exchange, { discovery }: Context): boolean {
  const card = discovery?.chosen.exchange;
  if (!card?.response?.headers['last-modified']) return false;
  return response?.status === 405 && new URL(card.request.url).origin === new URL(request.url).origin;
}

/** Express names the path that reached it, which shows a proxy that changed it. */
function rewrittenPath({ request, response }: Exchange): Pick<RuleFinding, 'detail' | 'fix'> | undefined {
  const { pathname } = new URL(request.url);
  const [, arrived] = /<pre>Cannot [A-Z]+ (\/[\w./~-]*)<\/pre>/.exec(response?.preview ?? '') ?? [];
  if (arrived === undefined || arrived === pathname) return undefined;
  return {
    detail: `It reached the server as ${clip(arrived, 80)}, so a proxy changes the path.`,
    fix: `Have the proxy pass on the path at which the agent listens, or mount the agent at ${clip(arrived, 80)}. On nginx, any path in proxy_pass, even a final slash, replaces that of the location.`,
  };
}

/** Faults between the caller and the agent's own server. */
export const transportRules = [
  callRule({
    id: 'endpoint-unreachable',
    severity: 'error',
    isOutage: true,
    summary: 'The endpoint cannot be reached',
    explanation:
      "DNS, TLS or the connection fails, or the server hangs up. Often a static card has outlived its deployment, or names the container's own port.",
    words: {
      unreachable({ exchange, probe, context }) {
        const { layer, reason } = exchange.failure ?? { layer: 'http', reason: 'there was no answer' };
        const url = new URL(probe.url);
        const cardUrl = context.discovery && new URL(context.discovery.chosen.url);
        const isOtherPort =
          cardUrl && bareHost(cardUrl) === bareHost(url) && portOf(cardUrl) !== portOf(url) && !context.isLocal;
        return {
          message: `Cannot reach the endpoint on ${clip(url.host, 80)}: ${clip(reason)}`,
          detail: isOtherPort
            ? `The card came from port ${portOf(cardUrl)}; port ${portOf(url)} may be the container's own.`
            : undefined,
          fix: sentences(
            FIX_BY_LAYER[layer],
            'If the agent has moved, publish its new URL.',
            isOtherPort && adviceForUrl(context),
          ),
          kind: url.host,
          ...cure(probe, context),
        };
      },
    },
  }),
  callRule({
    id: 'endpoint-timeout',
    severity: 'error',
    isOutage: true,
    summary: 'No reply came before the deadline',
    explanation:
      'If the server answers a ping meanwhile, the agent may only be slow, and the verdict is unverified. Otherwise it is broken.',
    words: {
      silent: ({ exchange }) => ({
        message: `The call ${exchange.failure?.reason}`,
        detail: 'The server answered nothing else either.',
        fix: FIX_BY_LAYER.timeout,
      }),
      slow: ({ exchange }) => ({
        message: `The call ${exchange.failure?.reason}`,
        detail:
          'The server answers a ping, so the agent is slow or stuck rather than down. It may still be working on our message.',
        fix: 'If the agent needs longer, raise --timeout. Otherwise make every path of its executor end in a final state.',
      }),
    },
  }),
  callRule({
    id: 'endpoint-rate-limited',
    severity: 'warning',
    summary: 'The endpoint asks us to slow down',
    explanation:
      'A 429 shows neither that the agent works nor that it does not. The message is sent once more, alone, after any Retry-After that fits the deadline.',
    words: {
      'rate-limited'({ exchange }) {
        const wait = exchange.response?.headers['retry-after'];
        return {
          message: `The endpoint is rate limited: ${describeResponse(exchange)}`,
          fix: `Scan again later${wait ? ` (Retry-After: ${clip(wait, 40)})` : ''}, or with credentials that have a quota.`,
        };
      },
    },
  }),
  callRule({
    id: 'endpoint-forbidden',
    severity: 'error',
    summary: 'The endpoint refuses us, and the card declares no auth',
    explanation:
      'A 403 may come from an allow-list or a firewall that lets the real callers through, or from a login that the card does not mention.',
    words: {
      forbidden: ({ exchange, context }) => ({
        message: `The endpoint refuses the call: ${describeResponse(exchange)}`,
        detail: 'The card declares no auth, so this may be an allow-list, a firewall or a CSRF check.',
        fix: sentences(
          'Let other agents through, or declare the security scheme that they need. Behind an allow-list, scan from an allowed address.',
          adviceFor('auth-undeclared', exchange, context),
        ),
      }),
    },
  }),
  callRule({
    id: 'endpoint-not-found',
    severity: 'error',
    isOutage: true,
    spec: '8.3.1',
    summary: 'Nothing takes messages at the endpoint',
    explanation:
      "A 404 or 405 that is no A2A error. Nothing ties a card to the server's routes, so the URL is often the home page or a route that has moved. We try nearby URLs and the other binding, and name the one that works.",
    words: {
      'not-found'({ exchange, probe, context }) {
        const { pathname } = new URL(exchange.request.url);
        return {
          message: `Nothing takes a ${exchange.request.method} at ${clip(pathname, 80)}: HTTP ${exchange.response?.status}`,
          detail:
            new URL(probe.url).pathname === '/'
              ? "The card's URL is a bare origin, which is often only the home page."
              : undefined,
          fix: servesOnlyFiles(exchange, context)
            ? sentences(
                'This address serves files, and a card advertises a running service. Run an agent and publish its URL, or take the card down.',
                adviceFor('endpoint-is-static', exchange, context),
              )
            : sentences(
                'Publish the URL of the route that handles A2A calls, or add that route.',
                adviceFor('endpoint-not-found', exchange, context),
              ),
          kind: probe.url,
          ...rewrittenPath(exchange),
          ...cure(probe, context),
        };
      },
    },
  }),
  callRule({
    id: 'endpoint-is-html',
    severity: 'error',
    isOutage: true,
    summary: 'A web page answers the call',
    explanation:
      "A home page or a single-page app's fallback answers with HTTP 200, which scanners that look only at the status take for a live agent.",
    words: {
      html: ({ exchange, probe, context }) => ({
        message: `A web page answers the call: ${describeResponse(exchange)}`,
        detail:
          probe.diagnosis?.cause === 'catch-all'
            ? 'A made-up path gets a page too, so a catch-all route is answering.'
            : undefined,
        fix: sentences(
          "Route this URL to the agent ahead of the site's pages, or publish the agent's own URL.",
          adviceFor('endpoint-is-html', exchange, context),
        ),
        kind: probe.url,
        ...cure(probe, context),
      }),
    },
  }),
  callRule({
    id: 'endpoint-redirect',
    severity: 'error',
    isOutage: true,
    summary: 'The call is redirected',
    explanation:
      'The Python client follows no redirect, and a 301 or 302 turns the POST into a GET for all the others. Usually the card and the router disagree about a final slash.',
    words: {
      redirect({ exchange, probe, context }) {
        const location = redirectTarget(exchange) ?? probe.url;
        const status = exchange.response?.status ?? 0;
        const shown = new URL(location).origin === new URL(probe.url).origin ? new URL(location).pathname : location;
        const cured = cure(probe, context);
        const victims =
          status > 303 ? 'Not every client follows a redirect.' : `No client survives a ${status} on a POST.`;
        return {
          message: `The endpoint redirects a ${exchange.request.method} to ${clip(shown)}`,
          detail: sentences(cured?.detail, victims),
          fix: sentences(
            cured?.fix ??
              `If the agent is there, publish ${quote(withoutRoute(location, probe.dialect.version))}; otherwise exempt the endpoint from this redirect.`,
            adviceFor('endpoint-redirect', exchange, context),
          ),
          kind: probe.url,
        };
      },
    },
  }),
];
