import { breakLogCommands } from '../formats/escape.js';
import type { View } from '../formats/format.js';
import { printableLine } from '../text/printable.js';
import { maskSecrets } from '../text/secrets.js';

const PIPED_WIDTH = 80;
const NARROWEST = 50;
const WIDEST = 160;

export function viewOf(stream: NodeJS.WriteStream | undefined, { verbose = false, isList = false } = {}): View {
  const isTerminal = stream?.isTTY === true;
  const columns = (isTerminal && stream.columns) || Number(process.env.COLUMNS) || PIPED_WIDTH;
  const width = Math.min(WIDEST, Math.max(NARROWEST, columns));
  return { width, colour: stream !== undefined && wantsColour(isTerminal), isTerminal, verbose, isList };
}

/** Decided here once, since chalk itself ignores NO_COLOR. */
function wantsColour(isTerminal: boolean): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return !NO_COLOR && isTerminal && TERM !== 'dumb';
}

/** Resolves once the text has been taken, which is what holds a scan back behind a slow reader. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  return new Promise((done) => (text === '' ? done() : stream.write(text, () => done())));
}

export function printNote(message: string): void {
  process.stderr.write(`${breakLogCommands(printableLine(maskSecrets(message)))}\n`);
}

export function printError(message: string): void {
  printNote(`error: ${message}`);
}

/** Whether a person is watching standard error, on a terminal that can redraw a line. */
export function canAnimate(): boolean {
  return process.stderr.isTTY && process.env.TERM !== 'dumb' && !process.env.CI;
}

export interface Spinner {
  say(text: string): void;
  stop(): void;
}

/** Shows what the scan is waiting for, on a terminal only. */
export async function startSpinner(): Promise<Spinner | undefined> {
  if (!canAnimate()) return undefined;
  const { default: createSpinner } = await import('yocto-spinner');
  const spinner = createSpinner({ text: 'Scanning', handleSignals: false }).start();
  return { say: (text) => (spinner.text = text), stop: () => spinner.stop() };
}
