import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Outputs } from './outputs.js';

/** Loads what the report will need while the card request is in flight. */
export async function warmUp(outputs: Outputs): Promise<void> {
  // One turn of the event loop to connect, and one to send.
  await nextTurn();
  await nextTurn();
  crypto.randomUUID();
  await Promise.all([outputs.load(), import('../assemble/report.js')]);
}
