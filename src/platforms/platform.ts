import { CURRENT_PLACE } from '../input/places.js';

export type Topic =
  | 'card-missing'
  | 'card-is-html'
  | 'card-protected'
  | 'card-content-type'
  | 'card-legacy-path'
  | 'card-cache'
  /** Optional fields are null. */
  | 'card-nulls'
  | 'cors'
  /** Where a platform has no advice for this, that for `cors` holds. */
  | 'cors-preflight'
  | 'bot-wall'
  /** The card advertises localhost, an internal host or port, or http behind TLS. */
  | 'public-url'
  /** A proxy strips a prefix that the card lacks. Where a platform has no advice for this, that for `public-url` holds. */
  | 'path-prefix'
  /** 404 or 405 on POST. */
  | 'endpoint-not-found'
  /** A server of files refuses the POST. Where a platform has no advice for this, that for a 404 holds. */
  | 'endpoint-is-static'
  | 'endpoint-is-html'
  | 'endpoint-redirect'
  /** 502, 503, 504 or 524. */
  | 'gateway-error'
  | 'body-not-parsed'
  /** `A2A-Version` does not reach the agent. */
  | 'version-header'
  | 'stream'
  | 'answer-misplaced'
  | 'auth-undeclared';

/** Patterns run on remote text, so each must take linear time. */
export type Fingerprint =
  | { host: RegExp }
  | { path: RegExp }
  | { header: string; value?: RegExp }
  /** The start of a page or an error. */
  | { text: RegExp }
  /** The start of a JSON reply or a stream. It holds the agent's own words too, so match a key or a quoted value. */
  | { reply: RegExp }
  /** The card, as compact JSON. */
  | { card: RegExp }
  /** Marks that prove nothing alone. */
  | { all: Fingerprint[] };

export interface Advice {
  /** Completes the sentence "On <platform>, …". Each key of `Address`, in braces, stands for its value. */
  fix: string;
  /** The documentation or source code that the setting was checked against, if not the platform's own `source`. */
  source?: string;
  /** A test applies the setting to the real thing. The rest was only read. */
  isFollowed?: true;
}

/** Takes the place of a rule's own fix, which this platform's users cannot follow. */
export interface Remedy extends Advice {
  rule: string;
  /** Only for findings whose pointer, and whose `kind`, match. */
  at?: RegExp;
  kind?: RegExp;
  /** No setting mends it, so `fix` says whom it hurts and any way round, and the report adds the `--ignore`. */
  isHardCoded?: true;
}

/** Where a platform keeps a card that is not at the well-known path under its endpoint. */
export interface CardPlace {
  /** Matches the whole path of an endpoint, without a final slash. */
  endpoint: RegExp;
  /** The card's path, as a replacement: `$1/v1/card`. */
  card: string;
}

/** Where a server lists its agents. It is asked only of a host that has no card, and looks like this platform. */
export interface Listing {
  path: string;
  /** For a list that is read with a POST. */
  body?: object;
  /** The field of each entry that has the id. Without one, the ids are the list's strings or the object's keys. */
  idKey?: string;
  /** Marks that are reason enough to ask, though not to name the platform. */
  hints?: Fingerprint[];
  /** The server stalls for seconds while it writes its OpenAPI description, so that is not asked for. */
  replacesOpenApi?: true;
  /** The path of an agent's card, with `{id}`. */
  card: string;
}

export interface Platform {
  name: string;
  /** Tells entries of one name apart in the manual. */
  variant?: string;
  /** What "On …" calls it, where the settings belong to something that it is only a sign of. */
  adviceName?: string;
  /** Any one of them identifies the platform. */
  fingerprints: Fingerprint[];
  /** Marks that others may share. They earn advice that starts with "If this is …", and no name. */
  hints?: Fingerprint[];
  /** What the fingerprints and card places were checked against. */
  source?: string;
  /** For a platform that generates the card: how its owner changes what the card says. */
  cardSetting?: string;
  /** Its owner writes no routes, so the settings of the libraries under it are out of reach. `cardSetting` implies it. */
  isTurnkey?: true;
  /** Its login covers the card too, and the owner cannot lift it. */
  guardsCard?: true;
  cardPlaces?: CardPlace[];
  listing?: Listing;
  /** Added to the fix of each rule that touches the topic. */
  advice: Partial<Record<Topic, Advice>>;
  remedies?: Remedy[];
  /** For the manual: the command that scans an agent here, and what else its user should know, in Markdown. */
  usage?: { command: string; note?: string };
}

/** What advice may print of the scanned agent, as its callers should address it. */
export interface Address {
  protocol: string;
  host: string;
  port: string;
  /** The path that a proxy adds in front of the server's own. */
  prefix: string;
  /** The origin and the prefix. */
  base: string;
  /** The endpoint. */
  url: string;
  /** The endpoint's path, and its last segment. */
  path: string;
  id: string;
  card: string;
  /** Of the page that wants to call the agent. */
  origin: string;
}

export const CARD_PATH = `/${CURRENT_PLACE}`;
