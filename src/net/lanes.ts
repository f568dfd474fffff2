import { isAboutConnection, type Request } from './exchange.js';

/** A sweep has enough for a message and its stream, and one more when it is kept waiting. */
const SWEEP_LANES = 2;
/** Of having nothing to do. A new connection costs about as long. */
const LONGEST_IDLE_MS = 4;
/** For a sweep, which would rather wait than open a connection, and for a process that is never idle. */
const LONGEST_WAIT_MS = 200;

/**
 * How many requests of one scan run at once. While answers come quickly, those that do not decide the verdict take turns
 * on an open connection, which is sooner done than a handshake for each. Once the server keeps us waiting, they go
 * together.
 */
export class Lanes {
  #isKeptWaiting = false;
  #watch: NodeJS.Timeout | undefined;
  #lastProgress = clocks();
  readonly #running = new Set<Request>();
  readonly #queue: { request: Request; go(): void }[] = [];

  constructor(
    private readonly isGentle: boolean,
    private readonly onKeptWaiting: (() => void) | undefined,
  ) {}

  /** Undefined when the request may go at once. Each that enters must `leave`. */
  enter(request: Request): Promise<void> | undefined {
    const { patience, message, events } = request;
    const takesTurns = patience === 'side' || (!this.isGentle && message && events);
    if (!takesTurns) return void this.#running.add(request);
    if (this.#queue.length === 0) this.#advanceSoon();
    const place = this.#queue.findLastIndex((other) => orderOf(other.request) <= orderOf(request)) + 1;
    return new Promise((go) => this.#queue.splice(place, 0, { request, go }));
  }

  leave(request: Request): void {
    this.#running.delete(request);
    if (this.#queue.length > 0) this.#advanceSoon();
  }

  /** A request went out or ended, so the wait starts anew. */
  noteProgress(): void {
    this.#lastProgress = clocks();
    this.#watch ??= setInterval(() => this.#checkPatience(), this.isGentle ? LONGEST_WAIT_MS : LONGEST_IDLE_MS);
  }

  stopWatching(): void {
    clearInterval(this.#watch);
    this.#watch = undefined;
  }

  #checkPatience(): void {
    const { ms, idleMs } = clocks();
    const isIdle = !this.isGentle && idleMs - this.#lastProgress.idleMs >= LONGEST_IDLE_MS;
    if (!isIdle && ms - this.#lastProgress.ms < LONGEST_WAIT_MS) return;
    this.stopWatching();
    this.#isKeptWaiting = true;
    this.#advanceSoon();
    this.onKeptWaiting?.();
  }

  /** After the messages that this turn leads to. */
  #advanceSoon(): void {
    setImmediate(() => {
      for (let next = this.#queue[0]; next && this.#hasRoom(); next = this.#queue[0]) {
        this.#queue.shift();
        this.#running.add(next.request);
        next.go();
      }
    });
  }

  #hasRoom(): boolean {
    const { size } = this.#running;
    if (!this.isGentle) return this.#isKeptWaiting || size === 0;
    if (!this.#isKeptWaiting) return size < SWEEP_LANES;
    // One side request may always run, so that slow messages hold up none.
    return size <= SWEEP_LANES || ![...this.#running].some(({ patience }) => patience === 'side');
  }
}

/** The stream goes first, and a request that uses up its connection last. */
function orderOf(request: Request): number {
  return request.message ? 0 : isAboutConnection(request) ? 2 : 1;
}

function clocks() {
  return { ms: performance.now(), idleMs: performance.nodeTiming.idleTime };
}
