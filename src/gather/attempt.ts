import { isOpen, isRunning, replyOf } from '../protocol/reply.js';
import type { Call, Operation, SendOperation } from '../protocol/types.js';
import type { Caller, CallOptions } from './caller.js';
import type { Attempt } from './evidence.js';

const FIRST_POLL_MS = 50;
const SLOWEST_POLL_MS = 2000;
/** One bad look at a task may be a blip; this many in a row are a result. */
const MOST_BAD_POLLS = 3;

/** Sends one message, follows its task until it ends or time is up, and leaves nothing running. */
export async function sendAndFollow(caller: Caller, operation: SendOperation, purpose: string): Promise<Attempt> {
  const startedAt = performance.now();
  const first = await caller.call(operation, { purpose });
  const reply = replyOf(first);
  const followed = reply?.taskId && isRunning(reply.state) ? await poll(caller, first, reply.taskId) : { last: first };
  const ms = performance.now() - startedAt;
  await cancelIfOpen(caller, replyOf(followed.last) ? followed.last : first);
  return { first, ...followed, ms };
}

async function poll(caller: Caller, first: Call, id: string): Promise<Pick<Attempt, 'last' | 'lost'>> {
  const { client } = caller;
  let last = first;
  let badPolls = 0;
  let wasLost = false;
  for (let pause = FIRST_POLL_MS; badPolls < MOST_BAD_POLLS; pause = Math.min(pause * 1.5, SLOWEST_POLL_MS)) {
    // The last look comes shortly before the deadline, so a task that ends late still counts.
    await client.sleep(Math.min(pause, Math.max(FIRST_POLL_MS, client.remainingMs - 200)));
    if (client.remainingMs === 0) break;
    const call = await caller.call({ name: 'getTask', id }, { purpose: 'poll' });
    const { outcome } = call;
    if (outcome.kind === 'rate-limited' || (outcome.kind === 'failed' && outcome.failure.layer === 'timeout')) continue;
    last = call;
    // A large task is looked at less often.
    pause = Math.max(pause, call.exchange.ms * 4);
    wasLost ||= cannotFindTask(call);
    badPolls = outcome.kind === 'reply' ? 0 : badPolls + 1;
    if (outcome.kind === 'invalid' || (outcome.kind === 'reply' && !isRunning(outcome.reply.state))) break;
  }
  if (cannotFindTask(last)) return { last, lost: 'always' };
  return wasLost ? { last, lost: 'sometimes' } : { last };
}

/** The lookup was understood as something else, or refused. Outages and logins are faults of their own. */
function cannotFindTask({ outcome }: Call): boolean {
  if (outcome.kind === 'error') return outcome.error.name !== 'internal';
  return ['not-found', 'foreign', 'html', 'redirect'].includes(outcome.kind);
}

/** Cancels the task that a send or stream left open, even if its reply was faulty. */
async function cancelIfOpen(caller: Caller, { outcome }: Call): Promise<void> {
  let id: string | undefined;
  if (outcome.kind === 'stream') {
    if (outcome.trace.isTaskOpen) id = outcome.trace.taskId;
  } else if ('reply' in outcome && isOpen(outcome.reply?.state)) {
    id = outcome.reply?.taskId;
  }
  if (id) await caller.call({ name: 'cancelTask', id }, { purpose: 'cancel', patience: 'last' });
}

/** Sends one message for its first answer alone. */
export async function sendOnce(caller: Caller, operation: Operation, options: CallOptions): Promise<Call> {
  const call = await caller.call(operation, options);
  await cancelIfOpen(caller, call);
  return call;
}
