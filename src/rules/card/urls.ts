import { addressOf } from '../../card/interfaces.js';
import { TRAITS } from '../../card/traits.js';
import { isNoUrl, kindOf, looksLike, type NotEndpoint, privateKind } from '../../causes/addresses.js';
import type { Evidence } from '../../evidence.js';
import { bareHost, hostKind, pinFor } from '../../net/address.js';
import { withoutRoute } from '../../protocol/rest.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceForUrl, publicAddress } from '../advice.js';
import { replacement } from '../repair.js';
import { anyOf, type RuleFinding } from '../rule.js';
import { bindingRule } from './binding.js';
import { interfaceRule } from './interface-rule.js';

const PLACEHOLDER_HOST =
  /(^|\.)(example(\.(com|org|net))?|invalid|test|(your|my)-?(domain|agent|company|server|host|site)[\w-]*\.com)$|^your-/;
const TUNNEL_HOST = /\.(trycloudflare\.com|ngrok-free\.app|ngrok\.io|loca\.lt|serveo\.net|lhr\.life|pinggy\.link)$/;

const NOT_ENDPOINTS: Record<NotEndpoint, string> = {
  card: "a card's own address",
  operation: 'one REST operation',
  file: 'a static file',
  'static-host': 'on a static host',
  mcp: 'named like an MCP server',
};

/** The same path on the origin that served the card. */
function besideCard(endpoint: string, evidence: Evidence): string | undefined {
  return evidence.discovery && publicAddress(evidence, endpoint).url;
}

/** The whole URL of a public host that lacks only its scheme. */
function withScheme(url: string): string | undefined {
  const whole = /^[\w-]+(\.[\w-]+)+(:\d+)?(\/\S*)?$/.test(url) ? URL.parse(`https://${url}`) : null;
  return whole && hostKind(bareHost(whole)) === 'public' ? `https://${url}` : undefined;
}

const isFile = ({ target }: Evidence) => target.kind !== 'remote';
/** A file may be a draft, but a build is what will be published. */
const isDraft = (evidence: Evidence) => isFile(evidence) && !evidence.build;

/** We call the URL all the same, as the clients do that trim it. */
function untrimmed(pointer: string, url: string): RuleFinding {
  return {
    message: `The endpoint ${quote(url.trim(), 80)} has white space around it`,
    fix: 'Trim the value. One that is read from a file or a variable often ends in a line break.',
    kind: url,
    stops: anyOf('bad-url'),
    repairs: () => [replacement(pointer, url.trim(), 'trimmed')],
  };
}

export const urlRules = [
  bindingRule,
  interfaceRule({
    id: 'url-invalid',
    severity: 'error',
    causes: ['url-invalid'],
    spec: '4.4.6',
    summary: 'The endpoint is not an absolute URL',
    explanation:
      'Clients resolve no relative URL and fill in no template, and most trim no white space. For gRPC, host:port is legal.',
    check(entry, evidence) {
      const { url = '' } = entry;
      if (!isNoUrl(entry)) return url !== url.trim() && untrimmed(entry.pointers.url, url);
      const isRelative = /^\.?\//.test(url);
      const suggestion = isRelative ? besideCard(url, evidence) : withScheme(url);
      const what = isRelative
        ? 'relative'
        : /[<>{}$]|^[A-Z_]+$/.test(url)
          ? 'an unfilled template'
          : 'not an absolute http(s) URL';
      return {
        message: url === '' ? 'The endpoint URL is empty' : `The endpoint ${quote(url, 80)} is ${what}`,
        kind: url,
        cause: 'url-invalid',
        stops: anyOf('bad-url', 'no-route'),
        fix: suggestion
          ? `Publish ${quote(suggestion)}.`
          : "Publish the endpoint's whole public URL, starting with https://.",
      };
    },
  }),
  interfaceRule({
    id: 'url-private',
    severity: 'error',
    causes: ['url-private', 'private-not-called'],
    spec: '4.4.6',
    summary: 'The endpoint is an address that callers cannot reach',
    explanation:
      'The card was built from the address that the server binds to, or from a development default, so a caller dials its own machine or network. We do not dial it. In a file this is a warning, unless its build folder is the target; on a local target only a wildcard address counts. With --endpoint, the call decides the verdict.',
    check(entry, evidence) {
      const [address, kind] = [addressOf(entry), privateKind(entry, evidence)];
      if (!address || !kind) return undefined;
      const wasRefused = evidence.causes.calls[entry.id] === 'private-not-called';
      const what = {
        public: 'leads to a private address',
        loopback: "is the caller's own machine",
        wildcard: 'is a wildcard address to listen on',
      };
      const suggestion = !evidence.isLocal && entry.binding !== 'GRPC' && besideCard(address.href, evidence);
      return {
        message: `The endpoint's host, ${clip(address.hostname, 80)}, ${what[kind as keyof typeof what] ?? 'is on a private network'}`,
        detail: isFile(evidence)
          ? sentences(
              `${evidence.build ? 'Once this folder' : 'Fine for development; once the card'} is published, nobody else can call it.`,
              wasRefused && 'It was not called; --allow-private permits private addresses.',
            )
          : 'Other agents cannot reach it.',
        fix: sentences(
          `Publish the public URL, ${suggestion ? `probably ${quote(suggestion)}` : `in the form ${quote(`https://YOUR_DOMAIN${address.pathname}`)}`}.`,
          adviceForUrl(evidence),
        ),
        severity: isDraft(evidence) ? 'warning' : 'error',
        kind: address.hostname,
        cause: isFile(evidence) ? 'private-not-called' : 'url-private',
      };
    },
  }),
  interfaceRule({
    id: 'url-insecure',
    severity: 'error',
    spec: '7.1',
    summary: 'The endpoint is plain http on a public host',
    explanation:
      'Messages and credentials travel in the clear. The usual cause is a server behind a TLS proxy that builds its URL from the request it sees. In a file this is a warning, unless its build folder is the target, and on a local target it costs nothing.',
    check(entry, evidence) {
      const address = addressOf(entry);
      return (
        address?.protocol === 'http:' &&
        !evidence.isLocal &&
        kindOf(address, evidence) === 'public' && {
          message: `The endpoint on ${clip(address.host, 80)} is plain http`,
          detail: 'Messages and credentials travel in the clear.',
          fix: sentences(
            `Serve it over TLS and publish ${quote(address.href.replace('http', 'https'))}.`,
            evidence.discovery?.chosen.exchange.request.url.startsWith('https:') && adviceForUrl(evidence),
          ),
          severity: isDraft(evidence) ? 'warning' : 'error',
          kind: address.host,
        }
      );
    },
  }),
  interfaceRule({
    id: 'url-placeholder',
    severity: 'warning',
    summary: 'The endpoint is on a placeholder domain',
    explanation:
      'example.com and the like were probably left over from a template. They are fine when that is the site being scanned.',
    check(entry, { target, asked }) {
      const address = addressOf(entry);
      if (!address || !PLACEHOLDER_HOST.test(address.hostname) || pinFor(asked.pins, address)) return undefined;
      const isOwnSite = target.kind === 'remote' && `.${address.hostname}`.endsWith(`.${new URL(target.url).hostname}`);
      return (
        !isOwnSite && {
          message: `The endpoint's host, ${clip(address.hostname, 80)}, is a placeholder`,
          kind: address.hostname,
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
    check(entry) {
      const address = addressOf(entry);
      return (
        address &&
        TUNNEL_HOST.test(address.hostname) && {
          message: `The endpoint's host, ${clip(address.hostname, 80)}, is a throwaway tunnel`,
          fix: 'Move to a lasting host name before you list the agent anywhere.',
        }
      );
    },
  }),
  interfaceRule({
    id: 'url-not-endpoint',
    severity: 'error',
    causes: ['url-not-endpoint'],
    isOutage: true,
    spec: '4.4.6',
    summary: 'The URL is not where messages go',
    explanation:
      "The URL is the card's own address, a static file or one REST operation, and the call fails. Where no call is made, it is a warning.",
    check(entry, { probes, causes }) {
      const { address = '', version = '1.0' } = entry;
      const look = looksLike(entry);
      const hasFailed = causes.calls[entry.id] === 'url-not-endpoint';
      if (!look || (probes.length > 0 && !hasFailed)) return undefined;
      const exchange = probes.find((one) => one.interface.id === entry.id)?.turn.first.exchange;
      const fixes: Partial<Record<NotEndpoint, string>> = {
        operation: `Publish the base URL, ${quote(withoutRoute(address, TRAITS[version].wire))}, with the binding "HTTP+JSON".`,
        'static-host': 'A static host cannot run an agent. Publish the URL of a server that answers A2A messages.',
      };
      return {
        message: `The endpoint ${quote(address, 100)} is ${NOT_ENDPOINTS[look]}`,
        detail: exchange?.response
          ? `A message sent there gets HTTP ${exchange.response.status}.`
          : 'Clients send their messages to this URL.',
        fix: fixes[look] ?? 'Publish the URL at which the server takes A2A messages.',
        kind: address,
        exchange,
        ...(hasFailed ? { cause: 'url-not-endpoint', stops: anyOf('call-fails') } : { severity: 'warning' }),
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
      const address = addressOf(entry);
      const cardUrl = evidence.discovery?.chosen.url;
      if (entry.id !== card.preferred?.id || entry.binding === 'GRPC' || !address || !cardUrl || evidence.isLocal)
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
