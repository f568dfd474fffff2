import { TRAITS } from '../../card/traits.js';
import type { ConformanceCheck } from '../../evidence.js';
import { latch } from '../../latch.js';
import { LIMITS } from '../../limits.js';
import { isOpen, isRefusal, isRunning, replyOf } from '../../protocol/reply.js';
import type { Reply } from '../../protocol/types.js';
import { type Said, SIDE_CALL, type Trial } from './trial.js';

const MOST_EVENTS = 50;

/** Starts a task without waiting for it, in a context that we name. While it runs, it is watched and cancelled. */
export async function testRunningTask(trial: Trial, isStreaming: boolean): Promise<void> {
  const contextId = crypto.randomUUID();
  let said = await trial.say('own-context', { contextId }, { returnsAtOnce: true });
  if (said) trial.calls['own-context'] = { ...said.first, sentContextId: contextId };
  // An agent may refuse a context that it did not make.
  if (said && isRefusal(said.first)) said = await trial.say('at-once', {}, { returnsAtOnce: true });
  if (!said) return;
  trial.calls['at-once'] = said.first;
  const { taskId: id, state } = replyOf(said.first) ?? {};
  if (!id || !isOpen(state)) return;

  const { conversation } = said;
  const look = await conversation.ask({ name: 'getTask', id }, SIDE_CALL);
  // A quick task is left to end, or to ask its question: whatever we saw of it on the way would be chance.
  const { state: now } = replyOf(trial.isQuick ? await conversation.follow(look) : look) ?? {};
  if (isOpen(now)) await watchAndCancel(trial, said, id, isStreaming && isRunning(now));
}

async function watchAndCancel(trial: Trial, { conversation }: Said, id: string, isWatched: boolean): Promise<void> {
  const { client, dialect } = trial.caller;
  const ask = (check: ConformanceCheck, name: 'getTask' | 'cancelTask') =>
    trial.record(check, () => conversation.ask({ name, id }, SIDE_CALL));
  const checks = isWatched ? (['closed-subscription', 'subscription', 'second-subscription'] as const) : [];
  const streams = checks.map((check) => subscribe(trial, check, id));
  const allEnded = Promise.all(streams.map(({ ended }) => ended));

  // Before 1.0 a subscription need not say anything until the task does, and the task may not last that long.
  const patienceMs = TRAITS[dialect.version].hasStreamOrder ? LIMITS.sideRequestMs : trial.answerMs / 4;
  await client.within(Promise.all(streams.map(({ begun }) => begun)), Math.min(patienceMs, LIMITS.sideRequestMs));
  streams[0]?.close();

  const look = await ask('get-running', 'getTask');
  if (look && isOpen(replyOf(look)?.state)) {
    const cancel = await ask('cancel-running', 'cancelTask');
    // A task that goes on is seen to its end, so that none is left open; but not one that has no end.
    if (!isRunning(trial.greeted?.state)) await conversation.follow(cancel && replyOf(cancel) ? cancel : look);
    const ended = await ask('get-ended', 'getTask');
    if (ended && !isOpen(replyOf(ended)?.state)) await client.within(allEnded, LIMITS.streamCloseMs);
  }
  for (const { close } of streams) close();
  await allEnded;
}

function subscribe(trial: Trial, check: ConformanceCheck, id: string) {
  const closer = new AbortController();
  const events: string[] = [];
  const heard = latch();
  const onEvent = (event: Reply) => {
    heard.open();
    if (event.type !== 'task' && events.push(markOf(event)) > MOST_EVENTS) events.shift();
  };
  const options = { purpose: SIDE_CALL.purpose, isUrgent: true, signal: closer.signal, onEvent };
  const ended = trial.record(check, async () => ({
    ...(await trial.caller.call({ name: 'subscribe', id }, options)),
    events,
  }));
  return { begun: Promise.race([heard.opened, ended]), ended, close: () => closer.abort() };
}

/** Enough to tell two events apart, with none of their words. */
function markOf({ type, state, content, statusText }: Reply): string {
  return [type, state, content.length, statusText.length].join(' ');
}
