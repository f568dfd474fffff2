import type { Evidence } from '../../gather/evidence.js';
import { type AddressKind, bareHost, hostKind } from '../../net/address.js';
import { pinFor } from '../../net/guard.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceForCard } from '../advice.js';
import type { Rule } from '../rule.js';
import { bindingRule } from './binding.js';
import { interfaceRule } from './interface-rule.js';

const PLACEHOLDER_HOST =
  /(^|\.)(example(\.(com|org|net))?|invalid|test|(your|my)-?(domain|agent|company|server|host|site)[\w-]*\.com)$|^your-/;
const TUNNEL_HOST = /\.(trycloudflare\.com|ngrok-free\.app|ngrok\.io|loca\.lt|serveo\.net|lhr\.life|pinggy\.link)$/;

const MCP_PATH = 'named like an MCP server';

const NOT_ENDPOINTS: [RegExp, string][] = [
  [/\/(agent(-card)?\.json|v1\/card)$/, "a card's own address"],
  [/\/message:(send|stream)$/, 'one REST operation'],
  [/\.(json|html?|md|txt|ya?ml)$/, 'a static file'],
  [/^([^/]+\.github\.io|(raw\.)?github(usercontent)?\.com)\//, 'on a static host'],
  [/\/mcp\/?$/, MCP_PATH],
];

/** A host that the user pinned counts as public, whatever its name. */
function kindOf(address: URL, { settings }: Evidence): AddressKind {
  return pinFor(settings.pins, address) ? 'public' : hostKind(bareHost(address));
}

/** The same path on the origin that served the card. */
function besideCard(path: string, { discovery }: Evidence): string | undefined {
  return discovery && URL.parse(path, discovery.chosen.exchange.request.url)?.href;
}

const isFile = ({ target }: Evidence) => target.kind !== 'remote';

export const urlRules: Rule[] = [
  bindingRule,
  interfaceRule({
    id: 'url-invalid',
    severity: 'error',
    verdict: 'broken',
    spec: '4.4.6',
    summary: 'The endpoint is not an absolute URL',
    explanation: 'Clients resolve no relative URL and fill in no template. For gRPC, host:port is legal.',
    check({ url, address, naming }, evidence) {
      if (url === undefined || address || (naming === 'custom' && url !== '')) return undefined;
      const isRelative = /^\.?\//.test(url);
      const suggestion = isRelative
        ? besideCard(url, evidence)
        : /^[\w-]+(\.[\w-]+)+(:\d+)?(\/\S*)?$/.test(url) && `https://${url}`;
      const problem = isRelative
        ? 'relative'
        : /[<>{}$]|^[A-Z_]+$/.test(url)
          ? 'an unfilled template'
          : 'not an absolute http(s) URL';
      return {
        message: url === '' ? 'The endpoint URL is empty' : `The endpoint ${quote(url, 80)} is ${problem}`,
        detail: 'No client can call it.',
        fix: suggestion
          ? `Publish ${quote(suggestion)}.`
          : "Publish the endpoint's whole public URL, starting with https://.",
      };
    },
  }),
  interfaceRule({
    id: 'url-private',
    severity: 'error',
    verdict: 'broken',
    spec: '4.4.6',
    summary: 'The endpoint is an address that callers cannot reach',
    explanation:
      'The card was built from the address that the server binds to, or from a development default, so a caller dials its own machine or network. We do not dial it. In a file this is a warning; on a local target only a wildcard address counts.',
    supersedes: ['url-insecure', 'url-not-endpoint'],
    check(entry, evidence) {
      const { address } = entry;
      if (!address) return undefined;
      const kind = kindOf(address, evidence);
      const failure = evidence.probes.find((probe) => probe.interface === entry)?.attempt.first.exchange.failure;
      const wasRefused = failure?.layer === 'guard';
      if (!wasRefused && (kind === 'public' || (evidence.isLocal && kind !== 'wildcard'))) return undefined;
      const what = {
        public: 'leads to a private address',
        loopback: "is the caller's own machine",
        wildcard: 'is a wildcard address to listen on',
      };
      const suggestion = !evidence.isLocal && entry.binding !== 'GRPC' && besideCard(address.pathname, evidence);
      return {
        message: `The endpoint's host, ${clip(address.hostname, 80)}, ${what[kind as keyof typeof what] ?? 'is on a private network'}`,
        detail: isFile(evidence)
          ? sentences(
              'Fine for development; once the card is published, nobody else can call it.',
              wasRefused && 'It was not called; --allow-private permits private addresses.',
            )
          : 'Other agents cannot reach it.',
        fix: sentences(
          `Publish the public URL${suggestion ? `, probably ${quote(suggestion)}` : ''}.`,
          adviceForCard('public-url', evidence),
        ),
        severity: isFile(evidence) ? 'warning' : 'error',
      };
    },
  }),
  interfaceRule({
    id: 'url-insecure',
    severity: 'error',
    spec: '7.1',
    summary: 'The endpoint is plain http on a public host',
    explanation:
      'Messages and credentials travel in the clear. The usual cause is a server behind a TLS proxy that builds its URL from the request it sees. In a file this is a warning, and on a local target it costs nothing.',
    supersedes: ['card-insecure'],
    check: ({ address }, evidence) =>
      address?.protocol === 'http:' &&
      !evidence.isLocal &&
      kindOf(address, evidence) === 'public' && {
        message: `The endpoint on ${clip(address.host, 80)} is plain http`,
        detail: 'Messages and credentials travel in the clear.',
        fix: sentences(
          `Serve it over TLS and publish ${quote(address.href.replace('http', 'https'))}.`,
          adviceForCard('public-url', evidence),
        ),
        severity: isFile(evidence) ? 'warning' : 'error',
      },
  }),
  interfaceRule({
    id: 'url-placeholder',
    severity: 'warning',
    summary: 'The endpoint is on a placeholder domain',
    explanation:
      'example.com and the like were probably left over from a template. They are fine when that is the site being scanned.',
    check({ address }, { target, settings }) {
      if (!address || !PLACEHOLDER_HOST.test(address.hostname) || pinFor(settings.pins, address)) return undefined;
      const isOwnSite = target.kind === 'remote' && `.${address.hostname}`.endsWith(`.${target.url.hostname}`);
      return (
        !isOwnSite && {
          message: `The endpoint's host, ${clip(address.hostname, 80)}, is a placeholder`,
          fix: "Publish the agent's real URL.",
        }
      );
    },
  }),
  interfaceRule({
    id: 'url-tunnel',
    severity: 'info',
    summary: 'The endpoint is on a throwaway tunnel',
    explanation: 'The name changes when the tunnel restarts, and copies of the card outlive it.',
    check: ({ address }) =>
      address &&
      TUNNEL_HOST.test(address.hostname) && {
        message: `The endpoint's host, ${clip(address.hostname, 80)}, is a throwaway tunnel`,
        fix: 'Move to a lasting host name before you list the agent anywhere.',
      },
  }),
  interfaceRule({
    id: 'url-not-endpoint',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    spec: '4.4.6',
    summary: 'The URL is not where messages go',
    explanation:
      "The URL is the card's own address, a static file or one REST operation, and the call fails. Where no call is made, it is a warning.",
    supersedes: [
      'endpoint-not-found',
      'endpoint-is-html',
      'endpoint-not-a2a',
      'endpoint-forbidden',
      'request-rejected',
    ],
    check(entry, { probes, settings }) {
      const { address, naming } = entry;
      const what =
        address &&
        naming !== 'custom' &&
        NOT_ENDPOINTS.find(([pattern]) => pattern.test(address.host + address.pathname))?.[1];
      // A call shows for certain whether it is an MCP server.
      if (!what || (what === MCP_PATH && probes.length > 0)) return undefined;
      const probe = settings.endpoint ? undefined : probes.find((one) => one.interface === entry);
      const { outcome, exchange } = probe?.attempt.first ?? {};
      const fails =
        outcome?.kind === 'error'
          ? probe?.diagnosis
          : ['not-found', 'html', 'foreign', 'server-error'].includes(outcome?.kind ?? '');
      if (probes.length > 0 && !fails) return undefined;
      const fixes: Record<string, string> = {
        'one REST operation': `Publish the base URL, ${quote(address.href.replace(/(\/v1)?\/message:\w+$/, entry.version === '1.0' ? '$1' : ''))}, with the binding "HTTP+JSON".`,
        'on a static host': 'A static host cannot run an agent. Publish the URL of a server that answers A2A messages.',
      };
      return {
        message: `The endpoint ${quote(address.href, 100)} is ${what}`,
        detail: exchange?.response
          ? `A message sent there gets HTTP ${exchange.response.status}.`
          : 'Clients send their messages to this URL.',
        fix: fixes[what] ?? 'Publish the URL at which the server takes A2A messages.',
        severity: probe ? 'error' : 'warning',
        exchange,
      };
    },
  }),
  interfaceRule({
    id: 'endpoint-cross-origin',
    severity: 'info',
    summary: 'The endpoint is on another origin than the card',
    explanation:
      "This is legal, but Google ADK's client calls only endpoints on the origin that it fetched the card from.",
    check(entry, evidence, card) {
      const { address } = entry;
      const cardUrl = evidence.discovery?.chosen.url;
      if (entry !== card.preferred || entry.binding === 'GRPC' || !address || !cardUrl || evidence.isLocal)
        return undefined;
      return (
        kindOf(address, evidence) === 'public' &&
        address.host !== new URL(cardUrl).host && {
          message: `The endpoint is on ${clip(address.host, 80)}, not on the card's host`,
          detail: "That is legal, but Google ADK's client refuses it.",
          fix: `Serve the card at ${clip(address.origin)}/.well-known/agent-card.json too.`,
        }
      );
    },
  }),
];
