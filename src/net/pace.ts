export interface Ticket {
  /** Undefined when the request may go at once. */
  turn: Promise<true> | undefined;
  /** Gives up the place, in the queue or among those that run. */
  leave: () => void;
}

const PACES = new Map<string, Pace>();

/**
 * How fast one origin is asked, by all the scans of this process together: as fast as they like until the first sign
 * of strain, and from then on one request at a time.
 */
export class Pace {
  #isSlow = false;
  #pausedUntil = 0;
  #lastStart = 0;
  #timer: NodeJS.Timeout | undefined;
  #scans = 0;
  readonly #running = new Set<object>();
  readonly #queue: { rank: number; quietMs: number; go(): void }[] = [];

  private constructor(private readonly origin: string) {}

  /** Each scan that joins must `release` it. */
  static join(origin: string): Pace {
    const pace = PACES.get(origin) ?? new Pace(origin);
    PACES.set(origin, pace);
    pace.#scans++;
    return pace;
  }

  release(): void {
    if (--this.#scans === 0) PACES.delete(this.origin);
  }

  get pauseMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  /** Requests wait, and for nothing but the clock. */
  get isPausing(): boolean {
    return this.#queue.length > 0 && this.#running.size === 0;
  }

  slowDown(pauseMs: number): void {
    this.#isSlow = true;
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + pauseMs);
  }

  /** Of those that wait, the highest rank goes first, once no request has started for `quietMs`. */
  enter(rank: number, quietMs = 0): Ticket {
    const place = { rank, quietMs, go() {} };
    const leave = () => {
      if (!this.#running.delete(place)) this.#queue.splice(this.#queue.indexOf(place), 1);
      // Not at once, so that a request that has just failed can ask for its pause first.
      if (this.#queue.length > 0) setImmediate(() => this.#advance());
    };
    if (!this.#isSlow) {
      this.#start(place);
      return { turn: undefined, leave };
    }
    const turn = new Promise<true>((resolve) => (place.go = () => resolve(true)));
    this.#queue.splice(this.#queue.findLastIndex((other) => other.rank >= rank) + 1, 0, place);
    setImmediate(() => this.#advance());
    return { turn, leave };
  }

  #advance(): void {
    clearTimeout(this.#timer);
    const [next] = this.#queue;
    if (!next || this.#running.size > 0) return;
    const waitMs = Math.max(this.pauseMs, this.#lastStart + next.quietMs - performance.now());
    if (waitMs > 0) {
      this.#timer = setTimeout(() => this.#advance(), waitMs).unref();
      return;
    }
    this.#queue.shift();
    this.#start(next);
    next.go();
  }

  #start(place: object): void {
    this.#running.add(place);
    this.#lastStart = performance.now();
  }
}
