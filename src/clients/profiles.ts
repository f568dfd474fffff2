import { chooseAsGo, chooseAsJs1, chooseAsJs03, chooseAsPython1, chooseAsPython03 } from './routes.js';
import type { Profile } from './types.js';

const CARD_PATH = '.well-known/agent-card.json';

const JAVASCRIPT = {
  cardUrl: (base) => new URL(CARD_PATH, base).href,
  followsRedirects: true,
  isStrictOnHttp: false,
  patienceMs: 300_000,
  streaming: 'never',
  bindings: ['JSONRPC', 'HTTP+JSON'],
  options: {
    cardPath: "Pass the card's URL as the second argument of createFromUrl.",
    GRPC: 'Add GrpcTransportFactory to the transports of the ClientFactory.',
  },
} satisfies Partial<Profile>;

const PYTHON = {
  cardUrl: (base) => `${base.href.replace(/\/+$/, '')}/${CARD_PATH}`,
  followsRedirects: false,
  isStrictOnHttp: false,
  patienceMs: 5000,
  bindings: ['JSONRPC'],
  options: {
    cardPath: 'Pass relative_card_path.',
    redirects: 'Pass an httpx.AsyncClient(follow_redirects=True) in ClientConfig.',
    patience: 'Pass an httpx.AsyncClient with a longer timeout in ClientConfig.',
    streaming: 'Set streaming=False in ClientConfig.',
  },
} satisfies Partial<Profile>;

/** `npm run test:interop` holds each of these to the real client. */
export const PROFILES: Profile[] = [
  {
    ...JAVASCRIPT,
    id: 'js-0.3',
    measuredOn: '@a2a-js/sdk 0.3.14',
    asksForVersion: false,
    choose: chooseAsJs03,
    refusesCard: ['half-1.0-security', 'unnamed-transport'],
    refusesOnRest: ['misshapen', 'unconvertible', 'empty-part'],
    refusesReply: { '0.3': ['other-id', 'null-error', 'no-result'] },
  },
  {
    ...JAVASCRIPT,
    id: 'js-1',
    measuredOn: '@a2a-js/sdk 1.3.0',
    asksForVersion: true,
    choose: chooseAsJs1,
    refusesCard: ['unnamed-binding'],
    refusesReply: { '1.0': ['other-id', 'null-error', 'no-jsonrpc', 'other-jsonrpc', 'no-result', 'misshapen'] },
    options: {
      ...JAVASCRIPT.options,
      oldCard: 'Enable legacyCompat on its card resolver and transports.',
    },
  },
  {
    ...PYTHON,
    id: 'python-0.3',
    measuredOn: 'a2a-sdk 0.3.26',
    asksForVersion: false,
    streaming: 'events',
    choose: chooseAsPython03,
    refusesCard: ['off-0.3-schema', 'off-0.3-security'],
    refusesReply: {
      '0.3': ['other-jsonrpc', 'no-result', 'misshapen', 'off-schema', 'empty-part', 'late-task', 'late-message'],
    },
    options: {
      ...PYTHON.options,
      'HTTP+JSON': 'Add "HTTP+JSON" to supported_transports in ClientConfig.',
      GRPC: 'Add "GRPC" to supported_transports in ClientConfig, with a grpc_channel_factory.',
    },
  },
  {
    ...PYTHON,
    id: 'python-1',
    measuredOn: 'a2a-sdk 1.4.1',
    asksForVersion: true,
    streaming: 'events-or-json',
    choose: chooseAsPython1,
    refusesCard: ['not-proto-json', 'not-upgradable', 'several-flows'],
    refusesReply: {
      '0.3': ['no-result', 'misshapen', 'off-schema', 'loose-timestamp', 'empty-part'],
      '1.0': ['no-result', 'misshapen', 'wrong-scalar', 'loose-timestamp', 'crowded-part'],
    },
    options: {
      ...PYTHON.options,
      'HTTP+JSON': 'Add "HTTP+JSON" to supported_protocol_bindings in ClientConfig.',
      GRPC: 'Add "GRPC" to supported_protocol_bindings in ClientConfig, with a grpc_channel_factory.',
    },
  },
  {
    id: 'go',
    measuredOn: 'a2a-go 2.7.0',
    cardUrl: (base) => (base.pathname === '/' ? `${base.origin}/${CARD_PATH}${base.search}` : base.href),
    asksForVersion: false,
    followsRedirects: true,
    isStrictOnHttp: true,
    patienceMs: 180_000,
    streaming: 'never',
    bindings: ['JSONRPC', 'HTTP+JSON'],
    choose: chooseAsGo,
    refusesCard: ['wrong-1.0-type', 'scheme-not-1.0', 'several-flows'],
    refusesReply: {
      '1.0': [
        'numeric-id',
        'no-result',
        'misshapen',
        'wrong-scalar',
        'numeric-enum',
        'wrong-object',
        'loose-timestamp',
        'file-part',
        'crowded-part',
        'empty-part',
      ],
    },
    options: {
      cardPath: "Give the resolver the card's own URL.",
      oldCard: 'Use the card parser and transports of its a2av0 package.',
      GRPC: 'Add a2agrpc.WithGRPCTransport.',
    },
  },
];
