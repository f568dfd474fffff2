import type { Card } from '../card/card.js';
import { requiresAuth } from '../card/security.js';
import type { Probe, Turn } from '../evidence.js';
import type { Job } from '../input/settings.js';
import { nameOf } from '../protocol/dialects.js';
import { errorOf, isRefusal, replyOf } from '../protocol/reply.js';
import type { Call } from '../protocol/types.js';
import { findWorkingStyle } from './call-styles.js';
import type { Caller } from './caller.js';
import { greetingFor } from './content.js';
import { sayNothing, sayOnce } from './conversation.js';
import { checkExtendedCard } from './extended-card.js';
import { greet, type Round } from './greeting.js';
import type { PlannedCall } from './plan.js';
import { trySkills } from './skills.js';
import { hasTrials, tryHabits } from './trials.js';

export interface ProbeContext {
  card: Card;
  cardUrl: string | undefined;
  job: Job;
}

const SLOW_MS = 2000;

/** Calls one interface. Checks that hold for the agent as a whole are made on the leading interface alone. */
export async function probeInterface(
  context: ProbeContext,
  round: Round,
  { plan, caller: first, unusual }: { plan: PlannedCall; caller: Caller; unusual: Promise<Call | undefined> },
  isLeading: boolean,
): Promise<Probe> {
  const { card, job } = context;
  const isPing = job.level === 'ping';
  const isStreamWanted =
    isLeading || job.level === 'full' || job.wanted.streams.includes(`${plan.dialect.binding} ${plan.dialect.version}`);
  const { sending, greeted } = isPing
    ? { sending: undefined, greeted: isLeading ? pingOnly(first) : round.lead.then(() => pingOnly(first)) }
    : greet(round, first, card.streaming && isStreamWanted, unusual);
  const alongside = <Result>(isWanted: boolean, ask: () => Promise<Result>) =>
    isWanted ? round.lead.then(ask) : undefined;

  const [{ caller, ...calls }, ping, diagnosis, push, extendedCard, anonymous, trials] = await Promise.all([
    greeted,
    sending && pingIfSlow(first, sending),
    greeted.then(({ caller, turn }) => diagnoseIfFailed(context, caller, turn.first)),
    alongside(isLeading && card.pushNotifications, () =>
      first.call({ name: 'getPushConfig', id: crypto.randomUUID() }, { purpose: 'push check', patience: 'side' }),
    ),
    alongside(isLeading && card.hasExtendedCard, () => checkExtendedCard(first)),
    alongside(isLeading, () => callAnonymously(card, first, isPing)),
    alongside(!isPing && hasTrials(plan), () =>
      tryHabits(context, first, plan, { unusual, sent: greeted.then(({ turn }) => turn) }),
    ),
  ]);
  const { turn } = calls;
  const probe: Probe = {
    interface: plan.interface,
    dialect: nameOf(plan.dialect),
    url: caller.endpoint.url,
    style: caller.style,
    ...calls,
    ping,
    diagnosis,
    push,
    extendedCard,
    trials,
    anonymous: anonymous ?? refusedBeforeSigningIn(turn.first),
  };

  const taskId = job.wanted.taskAgain && !isPing && replyOf(turn.first)?.taskId;
  if (taskId) probe.taskAgain = await caller.call({ name: 'getTask', id: taskId }, { purpose: 'the task again' });
  if (job.level === 'full' && replyOf(turn.first)) {
    const { testConformance } = await import('./conformance/index.js');
    Object.assign(probe, await round.inTurn(() => testConformance(context, caller, round.opening, probe)));
  }
  // A narrow agent may refuse the greeting and still serve its own examples.
  const isAlive = diagnosis
    ? diagnosis.cause === 'input'
    : ['reply', 'error', 'denied'].includes(turn.first.outcome.kind);
  if (job.skills && isLeading && isAlive) probe.skills = await round.inTurn(() => trySkills(card, caller));
  if (job.tests.length === 0 || !isLeading) return probe;
  const { runTests } = await import('./tests.js');
  return { ...probe, ...(await round.inTurn(() => runTests(job.tests, caller, probe))) };
}

async function pingOnly(first: Caller): Promise<Pick<Probe, 'turn' | 'refusals'> & { caller: Caller }> {
  const turn = await pingOnce(first);
  const isAlive =
    !isRefusal(turn.first) || ['task-not-found', 'no-method'].includes(errorOf(turn.first.outcome)?.name ?? '');
  const restyled = isAlive ? undefined : await findWorkingStyle(first, turn.first);
  return restyled ? { ...restyled, turn: await pingOnce(restyled.caller) } : { caller: first, turn };
}

async function pingOnce(caller: Caller): Promise<Turn> {
  const ping = await caller.ping({ purpose: 'ping' });
  // An agent that can only send may meet a task lookup with a 404, a crash or a hang-up, just as no agent would.
  const call = isInconclusive(ping, caller) ? await sayNothing(caller, { purpose: 'ping' }) : ping;
  return { sent: call === ping ? 'lookup' : 'nothing', first: call, last: call, ms: call.exchange.ms };
}

function isInconclusive({ outcome }: Call, { dialect }: Caller): boolean {
  if (outcome.kind === 'failed') return outcome.failure.layer === 'http';
  if (outcome.kind === 'error') return outcome.error.name === (dialect.binding === 'GRPC' ? 'no-method' : 'internal');
  if (outcome.kind === 'reply') return outcome.reply.taskId === undefined;
  return ['not-found', 'foreign', 'server-error', 'html', 'unreadable'].includes(outcome.kind);
}

async function pingIfSlow(caller: Caller, sending: Promise<Turn>): Promise<Call | undefined> {
  const { client } = caller;
  // During a pause, a ping would use up the turn that the message is waiting for.
  do {
    if (await client.within(sending, Math.min(SLOW_MS, client.remainingMs / 3))) return undefined;
  } while (client.isPausing);
  // The ping may wait out a cold start, but never holds up a scan whose message has been answered.
  let ping: Call | undefined;
  const pinging = caller.ping({ purpose: 'ping', isUrgent: true }).then((call) => (ping = call));
  await Promise.race([pinging, sending]);
  return ping;
}

async function diagnoseIfFailed({ cardUrl, job }: ProbeContext, caller: Caller, failed: Call) {
  const { outcome } = failed;
  if (outcome.kind === 'reply' || errorOf(outcome)?.name === 'task-not-found') return undefined;
  const { diagnose } = await import('./diagnosis.js');
  return diagnose({ caller, failed, cardUrl, pingsOnly: job.level === 'ping' });
}

/** With credentials, what a stranger gets shows whether the card tells the truth about auth. */
async function callAnonymously(card: Card, caller: Caller, isPing: boolean): Promise<Call | undefined> {
  const { anonymous } = caller;
  if (!(await caller.isSignedIn())) return undefined;
  if (isPing || !requiresAuth(card.security.requirements))
    return anonymous.ping({ purpose: 'anonymous ping', patience: 'side' });
  return (await sayOnce(anonymous, { ...greetingFor(card), purpose: 'anonymous message', isUnfollowed: true })).first;
}

function refusedBeforeSigningIn({ earlier }: Call): Call | undefined {
  return earlier && (earlier.outcome.kind === 'denied' ? earlier : refusedBeforeSigningIn(earlier));
}
