import type { CardDocument } from './card/document.js';
import type { AgentInterface } from './card/interfaces.js';
import type { CheckedCard } from './card/validate.js';
import type { BuildFolder } from './input/files.js';
import type { Pin } from './net/address.js';
import type { Exchange, Failure, TlsFacts } from './net/exchange.js';
import type { ReplyFault } from './protocol/faults.js';
import type { Call, DialectName, Style } from './protocol/types.js';
import type { ProbeLevel } from './report.js';
import type { SignatureCheck } from './signature/types.js';

/**
 * All that a scan saw. It is plain JSON: its parts refer to each other by id, never by being the same object, and it
 * holds none of the user's secrets except where a server echoed one.
 */
export interface Evidence {
  target: { kind: 'remote'; label: string; url: string } | { kind: 'file' | 'input'; label: string };
  level: ProbeLevel;
  asked: Asked;
  /** Milliseconds since 1970. */
  startedAt: number;
  ms: number;
  /** The card, or the most telling thing that stood in its place. */
  found: Found;
  /** The target is on this machine or a private network, where plain http and private addresses are fine. */
  isLocal: boolean;
  discovery?: Discovery;
  site?: Site;
  build?: Build;
  card?: CheckedCard;
  /** The other card that a client gets when it sends no `A2A-Version`. */
  olderView?: CheckedCard | undefined;
  probes: Probe[];
  /** Why an interface was not called, by its id. */
  skipped: Record<string, string>;
  browser?: BrowserEvidence;
  oauth?: OauthAttempt | undefined;
  authMetadata?: MetadataCheck[];
  signatures?: SignatureEvidence | undefined;
  /** In the order of connecting. */
  tls: (TlsFacts & { origin: string })[];
  exchanges: Exchange[];
}

/** How the user's options shaped the scan. */
export interface Asked {
  skills: boolean;
  /** What was called instead of the card's URL. */
  endpoint: string | undefined;
  /** The URL that was registered for push notifications. */
  webhook: string | undefined;
  pins: Pin[];
  browserOrigin: string | undefined;
  hasLogin: boolean;
  /** The user named the keys that the card must be signed with. */
  hasKeys: boolean;
}

export type Found =
  | CardDocument
  | { kind: 'unreachable'; failure: Failure }
  | { kind: 'protected' }
  | { kind: 'bot-wall'; vendor: string }
  | { kind: 'missing' }
  /** The scanner itself failed. */
  | { kind: 'crash'; stack: string }
  /** The origin's card, when the target's path is not one of its interfaces. */
  | { kind: 'other-agent'; name: string | undefined };

export interface Lookup {
  /** `target` is the URL as given, `current` and `legacy` the well-known names, `link` anywhere else. */
  place: 'target' | 'current' | 'legacy' | 'link';
  url: string;
  /** The last hop. */
  exchange: Exchange;
  found: Found;
  /** For `link`: what led there. */
  via?: string;
  /** The response is a catalog that holds the card. */
  isEmbedded?: boolean;
}

export interface Discovery {
  /** Where `Evidence.found` comes from. */
  chosen: Lookup;
  /** The other well-known name beside it. */
  twin?: Lookup | undefined;
  tried: Lookup[];
  /** A made-up path gets the same answer as the card's. */
  isCatchAll?: boolean;
  /** How the card was asked for. */
  style?: CardStyle;
  /** The other ways to ask that got no card. */
  refusals?: Refusal[] | undefined;
  /** Without the user's credentials, the card is refused. */
  isProtected?: boolean | undefined;
  /** It comes compressed to those who do not ask for that, too. */
  isAlwaysCompressed?: boolean;
}

export type CardStyle = Omit<Style, 'id'>;

/** A request that works, and fails when it is changed in one way in which clients differ. */
export interface Refusal {
  trait: keyof Style;
  value: string;
  exchange: Exchange;
}

/** A way in which a client's request departs from the card or from plain HTTP/1.1. */
export type Habit = 'h2c' | 'chunked' | 'no-final-slash' | 'tenant-in-path' | 'other-version';

/** `exchange` proves a refusal. */
export interface Trial {
  result: 'taken' | 'refused' | 'unclear';
  exchange?: Exchange;
}

/** A habit that would change nothing at this endpoint is left out. */
export type Trials = Partial<Record<Habit, Trial>>;

export interface Site {
  /** `llms.txt` and `SKILL.md`, where they exist. */
  guides: { name: string; url: string; cardLinks: string[] }[];
  offers: { kind: string; url: string }[];
  /** An A2A server answers at the target, though it serves no card. */
  hasAgent?: boolean;
  /** Its root, which may show its stack. */
  home?: Exchange;
  /** Those that it lists, when there is no one agent to scan. */
  agents?: { name: string | undefined; target: string }[];
  /** How many more it lists than were tried. */
  untried?: number;
  /** Endpoints that it lists with a parameter, as `/a2a/{id}`. */
  patterns?: string[];
}

/** A folder that is about to be published, with what the settings around it will do to its card. */
export interface Build extends BuildFolder {
  /** The card under the old name, beside the current one. */
  twin: CardDocument | undefined;
  /** The project's own .well-known folder, when it has a card and the build has none. */
  source: string | undefined;
  /** What its CNAME file says. */
  pagesHost: string | undefined;
  drops: Hazard[];
  shadows: Hazard[];
  /** Files of settings that could not be read. */
  unread: { file: string; reason: string }[];
}

/** A setting that will keep the card from being served, and the file that has it. */
export interface Hazard {
  code:
    | 'pages-artifact'
    | 'artifact'
    | 'gh-pages'
    | 'pages-branch'
    | 'jekyll'
    | 'ignored'
    | 'assets-ignore'
    | 'forced-redirect'
    | 'netlify-force'
    | 'cloudflare-redirect'
    | 'vercel-routes'
    | 'vercel-redirect'
    | 'azure-route'
    | 'apache-rewrite'
    | 'apache-redirect'
    | 'apache-files'
    | 'apache-deny'
    | 'nginx-location';
  file: string;
  /** The pattern that takes the card's path, by which its owner finds the rule. */
  pattern?: string;
  /** The `root` that a new nginx location must repeat, because its server has none. */
  root?: string;
}

/** One message, followed to its end. */
export interface Turn {
  /** The user's own input or a skill's example, or else the form of our greeting. A ping is a task lookup, or a send with nothing in it. */
  sent: 'text-greeting' | 'data-greeting' | 'text' | 'data' | 'lookup' | 'nothing';
  first: Call;
  /** The call that decides: `first`, or the last look at its task. */
  last: Call;
  /** The agent could not show us the task that it had just issued: for good, or only at times. */
  lost?: 'always' | 'sometimes';
  ms: number;
}

export interface Probe {
  interface: AgentInterface;
  url: string;
  dialect: DialectName;
  /** How the message was sent. */
  style: Style;
  /** The other ways to call that fail. Undefined when that could not be told. */
  refusals?: Refusal[] | undefined;
  /** How the endpoint takes the habits of other clients. One probe of each JSON-RPC endpoint has them. */
  trials?: Trials | undefined;
  /** Of a message, or of a ping where no message may be sent. A passed test stands in for a greeting of no use. */
  turn: Turn;
  /** Sent beside a slow message, to tell a slow agent from a dead one. */
  ping?: Call | undefined;
  diagnosis?: Diagnosis | undefined;
  stream?: Call | undefined;
  push?: Call | undefined;
  /** A lookup of the message's task, for a required client that makes one. */
  taskAgain?: Call | undefined;
  /** The same request without the user's credentials. */
  anonymous?: Call | undefined;
  extendedCard?: ExtendedCardCheck | undefined;
  skills?: SkillTrial[] | undefined;
  /** For each of the user's tests, the turns that were sent. */
  tests?: Turn[][] | undefined;
  conformance?: ConformanceCalls | undefined;
  /** What reached the webhook. Undefined unless it was registered for a task. */
  notifications?: Notification[] | undefined;
}

/** Why a call failed, with the exchange that proves it. */
export type Diagnosis = { proof: Exchange } & (
  | { cause: 'url'; url: string }
  | { cause: 'version'; version: string; method: string }
  | { cause: 'binding'; dialect: DialectName }
  | { cause: 'rest-prefix' }
  /** The agent is where the card says, and refused what we sent. */
  | { cause: 'input' }
  | { cause: 'mcp' }
  | { cause: 'catch-all' }
);

export type ConformanceCheck =
  | `${'get' | 'cancel' | 'subscribe' | 'send-to'}-${'unknown' | 'finished'}`
  | `history-${0 | 1}`
  | `undeclared-${'stream' | 'subscribe' | 'push' | 'extended-card'}`
  | `${'unknown' | 'patch'}-version`
  | ('unknown-method' | 'malformed-json' | 'invalid-request' | 'empty-params' | 'odd-content')
  | ('list' | 'first-page' | 'second-page')
  | ('same-context' | 'own-context')
  | ('another-waiting' | 'question' | 'get-waiting' | 'context-mismatch' | 'follow-up')
  | ('at-once' | 'get-running' | 'cancel-running' | 'get-ended')
  | `${'' | 'second-' | 'closed-'}subscription`
  | `push-${'send' | 'set' | 'list' | 'get' | 'task' | 'delete' | 'list-after'}`;

export interface ConformanceCall extends Call {
  /** The context id that we made up for it. */
  sentContextId?: string;
  /** Of a subscription: a mark for each of its latest updates. */
  events?: string[];
}

export type ConformanceCalls = Partial<Record<ConformanceCheck, ConformanceCall>>;

/** One request that the agent made to the webhook. */
export interface Notification {
  hasToken: boolean;
  hasCredentials: boolean;
  taskId: string | undefined;
  /** Its body is no task, message or update. */
  isUnreadable: boolean;
  fault: ReplyFault | undefined;
}

export interface ExtendedCardCheck {
  anonymous: Call;
  signedIn?: Call | undefined;
  /** What came back, when something did. */
  card?: CheckedCard | undefined;
}

export type SkillAttempt =
  { skipped: 'no-example' | 'too-many' | 'takes-no-text' } | { turn: Turn; anonymous?: Call | undefined };

export type SkillTrial = { /** The skill's pointer. */ skill: string } & SkillAttempt;

/** What a page on another origin would meet, for one request. */
export interface CorsTrial {
  /** The request itself, sent with an `Origin`. */
  actual: Exchange;
  /** Absent when a browser would need none. */
  preflight?: Exchange | undefined;
}

export interface BrowserEvidence {
  origin: string;
  card?: CorsTrial | undefined;
  endpoint?: (CorsTrial & { interface: string }) | undefined;
}

export type OauthAttempt =
  | { status: 'granted' }
  | { status: 'no-flow' }
  | { status: 'withheld'; tokenUrl: string; scope: Exchange['credentials'] }
  | { status: 'refused' | 'failed'; tokenUrl: string; reason: string };

export interface MetadataCheck {
  pointer: string;
  url: string;
  failure: string | undefined;
  tokenUrl: string | undefined;
}

export interface SignatureEvidence {
  checks: SignatureCheck[];
  skipped: number;
  /** Why the keys at the user's `--jwks` URL could not be had. */
  pinnedFailure?: string;
}
