import type { Card } from '../card/card.js';
import type { Binding } from '../card/interfaces.js';
import type { WireVersion } from '../card/traits.js';
import type { CheckedCard } from '../card/validate.js';
import type { CardStyle, Habit, Probe } from '../evidence.js';
import type { ReplyFault } from '../protocol/faults.js';
import type { Call, DialectName, Reply, StreamTrace, Style } from '../protocol/types.js';
import type { Route } from './routes.js';

/** A place in a card for which a client refuses all of it. */
export interface CardRefusal {
  pointer: string;
  /** A clause for people: "skills[0].tags is missing". */
  words: string;
  fix?: string;
}

/** A fault's code, or a test for those that differ by their place. */
export type FaultTest = ReplyFault['code'] | ((fault: ReplyFault) => boolean);

/** A weakness of the client's own, which a sound agent can meet. It stays in the table. */
export interface Limit {
  /** A sentence without its subject. */
  reason: string;
  help: string;
  /** The scan did not see whether it matters. */
  isDoubt?: boolean;
}

/** The scan's call on a client's route, which was answered. */
export interface Seen {
  card: CheckedCard;
  probe: Probe;
  call: Call;
  reply: Reply;
  /** If the client streams. */
  trace: StreamTrace | undefined;
}

/** Where in a task an answer can stand. `aside` is the history, or progress updates. */
export type Place = 'artifacts' | 'first-artifact' | 'status' | 'aside';

/** What one client speaks and refuses, in its default configuration. A test holds it to the real one. */
export interface ClientProfile {
  id: string;
  /** As in "the Python 0.3 client". */
  name: string;
  /** Its place in the table. */
  rank: number;
  measuredOn: string;
  /** An official JavaScript, Python or Go client: a fault of the agent's that stops it is an error. */
  isReference: boolean;
  /** The id of the SDK's client that it is built on. */
  wraps?: string;

  /** Where it asks for the card, given the agent's URL. Undefined for one that is given the endpoint and reads no card. */
  cardUrl: ((base: URL) => string) | undefined;
  /** Without `A2A-Version`, a server with two views hands out the older card. */
  cardStyle: CardStyle;
  followsRedirects: boolean;
  refusesInCardResponse?: ('not-200' | 'byte-order-mark')[];
  /** It sends no Accept-Encoding, and unpacks nothing. */
  lacksGzip?: boolean;
  /** Its parser takes comments, single quotes and the like. */
  readsLooseJson?: boolean;
  refusesCard(card: CheckedCard): CardRefusal[];
  limitInCard?(card: Card, cardUrl: URL | undefined): Limit | undefined;

  bindings: Binding[];
  choose(card: CheckedCard, bindings: Binding[]): Route | undefined;
  /** It takes a URL with white space around it. */
  trimsUrl?: boolean;
  /** How it asks on JSON-RPC, when it does not stream. */
  callStyle: Omit<Style, 'version'>;
  /** How else its request differs from the scan's. */
  habits?: Exclude<Habit, 'other-version'>[];
  /** It asks for a stream whenever the card offers one. */
  streams: boolean;
  /** It reads no further than a message, wherever in a stream that comes. */
  stopsAtMessage?: boolean;
  /** It takes a last event that no blank line ends, which SSE readers drop. */
  readsUnterminatedEvent?: boolean;
  /** It follows a task that is still running to its end. */
  polls?: boolean;
  /** It gives up after this long without a byte. */
  patienceMs: number;
  /** The faults that it fails on or loses the answer to, for each version that it speaks. */
  refusesReply: Partial<Record<WireVersion, FaultTest[]>>;
  /** On HTTP+JSON it has one parser for both versions, that of 1.0. */
  readsRestAsProtoJson?: boolean;
  /** What it refuses besides on HTTP+JSON. */
  refusesOnRest?: FaultTest[];
  /** What a framework refuses that its SDK takes. */
  refusesBesides?: FaultTest[];
  limitInCall?(seen: Seen): Limit | undefined;

  /** For a framework, which hands its caller no task: the places of one that it takes the answer from. */
  reads?(seen: Seen): Place[];
  /** It drops data and files. */
  isTextOnly?: boolean;

  /** The client option that gets past each obstacle. */
  options: Partial<Record<'cardPath' | 'redirects' | 'patience' | 'streaming' | 'oldCard' | Binding, string>>;
}

export function refuses(client: ClientProfile, { binding, version }: DialectName, fault: ReplyFault): boolean {
  const tests = client.refusesReply[binding === 'HTTP+JSON' && client.readsRestAsProtoJson ? '1.0' : version];
  if (!tests) return false;
  return [
    ...tests,
    ...(client.refusesBesides ?? []),
    ...((binding === 'HTTP+JSON' && client.refusesOnRest) || []),
  ].some((test) => (typeof test === 'string' ? test === fault.code : test(fault)));
}

export function versionsOf({ refusesReply }: ClientProfile): WireVersion[] {
  return Object.keys(refusesReply) as WireVersion[];
}
