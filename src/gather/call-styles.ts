import type { Refusal } from '../evidence.js';
import { isServersOwn, statusOf } from '../net/exchange.js';
import { errorOf } from '../protocol/reply.js';
import type { Call, Style } from '../protocol/types.js';
import type { Caller } from './caller.js';
import { sayNothing } from './conversation.js';
import { findRefusals } from './styles.js';

// Clients differ in their request ids and headers. We send one message, and cover the rest with calls that run no agent code.

export const SIDE_PING = { purpose: 'ping, as a client asks', patience: 'side' } as const;

type Ask = (caller: Caller) => Promise<Call>;
const lookUp: Ask = (caller) => caller.ping(SIDE_PING);
const sendEmpty: Ask = (caller) => sayNothing(caller, SIDE_PING);

/** The opposite of our own request in every way in which clients differ here. Undefined where they all ask as we do. */
export function opposite(caller: Caller): Caller | undefined {
  const { binding, style } = caller.dialect;
  const other: Style = binding === 'JSONRPC' ? { id: 'string', accept: '', version: style.version } : style;
  return JSON.stringify(other) === JSON.stringify(caller.style) ? undefined : caller.with({ style: other });
}

export function isTelling({ exchange, outcome }: Call): boolean {
  return isServersOwn(exchange) && outcome.kind !== 'rate-limited';
}

/** The request got past the envelope, to the method that it names. */
export function isUnderstood({ outcome }: Call): boolean {
  return (
    outcome.kind === 'reply' || ['task-not-found', 'no-method', 'unsupported'].includes(errorOf(outcome)?.name ?? '')
  );
}

export function areAlike(...calls: [Call, Call]): boolean {
  const [a, b] = calls.map(({ exchange, outcome }) =>
    [outcome.kind, statusOf(exchange), errorOf(outcome)?.name].join(),
  );
  return a === b;
}

async function refusalsBeside(working: Caller, accepted: Call, ask: Ask): Promise<Refusal[]> {
  const { CLIENTS, callStyleOf } = await import('../clients/index.js');
  const styles = CLIENTS.map((client) => callStyleOf(client, working.dialect));
  return findRefusals(working.style, styles, async (style) => {
    const call = await ask(working.with({ style }));
    return isTelling(call) && !areAlike(call, accepted) ? call.exchange : undefined;
  });
}

/** For a caller whose message got through: the styles that would not. Undefined when the server did not say. */
export async function findRefusedStyles(caller: Caller, unusual: Call | undefined): Promise<Refusal[] | undefined> {
  const other = opposite(caller);
  if (!other || (unusual && isUnderstood(unusual))) return [];
  const contrast = await lookUp(other);
  if (isUnderstood(contrast)) return [];
  const own = await lookUp(caller);
  if (areAlike(own, contrast)) return [];
  return isTelling(own) && isTelling(contrast) ? refusalsBeside(caller, own, lookUp) : undefined;
}

/** For a caller whose message was refused: one in another style, if our own style is what the server minds. */
export async function findWorkingStyle(
  caller: Caller,
  failed: Call,
): Promise<{ caller: Caller; refusals: Refusal[] } | undefined> {
  const other = opposite(caller);
  if (!other || !isTelling(failed)) return undefined;
  for (const ask of [lookUp, sendEmpty]) {
    if (!areAlike(await ask(caller), failed)) continue;
    const contrast = await ask(other);
    const gotFurther = isUnderstood(contrast) || errorOf(contrast.outcome)?.name === 'invalid-params';
    if (gotFurther && !areAlike(contrast, failed))
      return { caller: other, refusals: await refusalsBeside(other, contrast, ask) };
  }
  return undefined;
}
