// Some clients send a request that ours does not stand for. Each such habit is tried on a lookup, which runs no agent code.
import type { Card } from '../card/card.js';
import { TRAITS } from '../card/traits.js';
import type { Habit, Trial, Trials, Turn } from '../evidence.js';
import { type Headers, redirectTarget, statusOf } from '../net/exchange.js';
import { dialectFor } from '../protocol/dialects.js';
import { errorOf, replyOf } from '../protocol/reply.js';
import type { Call } from '../protocol/types.js';
import { pathSegment } from '../text/path-segment.js';
import { areAlike, isTelling, isUnderstood, SIDE_PING } from './call-styles.js';
import type { Caller } from './caller.js';
import type { PlannedCall } from './plan.js';
import type { ProbeContext } from './probe.js';

const HEADERS: Partial<Record<Habit, Headers>> = {
  h2c: { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAMAAABk' },
  chunked: { 'transfer-encoding': 'chunked' },
};

/** The habits that make a difference at this endpoint, each with the caller that has it. */
function habitsAt(caller: Caller, { card, job }: ProbeContext, address: string | undefined): [Habit, Caller][] {
  const { endpoint, dialect } = caller;
  const url = new URL(endpoint.url);
  const withPath = (path: string) => caller.with({ url: Object.assign(new URL(url), { pathname: path }).href });
  const barePath = url.pathname.replace(/\/+$/, '');
  const versions = card.interfaces.flatMap((one) =>
    one.address === address && one.binding === 'JSONRPC' && one.version ? [TRAITS[one.version].wire] : [],
  );
  // It can only turn a client's `fails` into `unknown`, which is not worth a request to each agent of a list.
  const isListed = job.target.kind === 'remote' && job.target.listed;
  const other = !isListed && dialectFor('JSONRPC', dialect.version === '1.0' ? '0.3' : '1.0');
  const all: [Habit, Caller | false | undefined | ''][] = [
    ...habitsInHeaders(caller, card).map((habit): [Habit, Caller] => [habit, caller]),
    ['no-final-slash', barePath && barePath !== url.pathname && withPath(barePath)],
    ['tenant-in-path', endpoint.tenant && withPath(`${barePath}/${pathSegment(endpoint.tenant)}`)],
    ['other-version', other && !versions.includes(other.version) && caller.with({ dialect: other })],
  ];
  return all.flatMap(([habit, one]) => (one ? [[habit, one]] : []));
}

/** One call to each JSON-RPC endpoint holds the trials for all. */
export function hasTrials({ isFirstThere, dialect }: PlannedCall): boolean {
  return isFirstThere && dialect.binding === 'JSONRPC';
}

function habitsInHeaders({ endpoint }: Caller, card: Card): Habit[] {
  return [
    ...(endpoint.url.startsWith('http:') ? ['h2c' as const] : []),
    ...(card.shape.modern ? ['chunked' as const] : []),
  ];
}

/** Those of all the habits that differ only in headers, and so can share a request. */
export function habitHeaders(caller: Caller, card: Card, plan: PlannedCall): Headers {
  const habits = hasTrials(plan) ? habitsInHeaders(caller, card) : [];
  return Object.fromEntries(habits.flatMap((habit) => Object.entries(HEADERS[habit] ?? {})));
}

function ask(caller: Caller, habit?: Habit): Promise<Call> {
  return caller.ping({ ...SIDE_PING, headers: (habit && HEADERS[habit]) ?? {} });
}

/**
 * Sends the trials beside the message; `unusual` stands for those that differ only in headers. What does not get through
 * is tried again once the message is answered, alone and beside a plain lookup.
 */
export async function tryHabits(
  context: ProbeContext,
  caller: Caller,
  { interface: entry }: PlannedCall,
  { unusual, sent }: { unusual: Promise<Call | undefined>; sent: Promise<Turn> },
): Promise<Trials> {
  const habits = habitsAt(caller, context, entry.address);
  const firsts = await Promise.all(habits.map(([habit, one]) => (habit in HEADERS ? unusual : ask(one))));
  const isAnswered = replyOf((await sent).first) !== undefined;

  let control: Promise<Call> | undefined;
  const plain = () => (control ??= ask(caller));
  const trials: Trials = {};
  for (const [index, [habit, one]] of habits.entries()) {
    const first = firsts[index];
    const again = () => ask(one, habit);
    if (!first) continue;
    if (habit === 'other-version') trials[habit] = ofVersion(first);
    else if (isAnswered) trials[habit] = await ofHabit(habit, first, again, plain);
  }
  return trials;
}

function ofVersion({ outcome }: Call): Trial {
  return { result: outcome.kind === 'reply' || errorOf(outcome)?.name === 'task-not-found' ? 'taken' : 'unclear' };
}

async function ofHabit(
  habit: Habit,
  first: Call,
  again: () => Promise<Call>,
  plain: () => Promise<Call>,
): Promise<Trial> {
  if (getsThrough(first)) return { result: 'taken' };
  const control = await plain();
  if (!isTelling(control)) return { result: 'unclear' };
  // Where a lookup is never understood, the same refusal shows that the body was read, but not that the path is right.
  if (areAlike(first, control) && habit in HEADERS) return { result: 'taken' };
  const second = await again();
  if (getsThrough(second)) return { result: 'taken' };
  if (areAlike(second, control)) return { result: habit in HEADERS ? 'taken' : 'unclear' };
  // A server that hangs up twice has answered.
  const isSteady = isTelling(second) || (areAlike(first, second) && second.exchange.failure?.layer === 'http');
  return isSteady ? { result: 'refused', exchange: second.exchange } : { result: 'unclear' };
}

/** The clients that drop a final slash follow a redirect that puts it back. */
function getsThrough(call: Call): boolean {
  const { exchange } = call;
  const status = statusOf(exchange);
  const isSlashPutBack = (status === 307 || status === 308) && redirectTarget(exchange) === `${exchange.request.url}/`;
  return isUnderstood(call) || status === 101 || isSlashPutBack;
}
