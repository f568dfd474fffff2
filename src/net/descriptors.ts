import { readdirSync, readFileSync } from 'node:fs';

/** Left to the module loader, DNS, output files and the addresses that race for one connection. */
const RESERVE = 8;
/** The most connections that an ordinary scan has open at once. */
const SOCKETS_OF_A_SCAN = 12;
const RECOUNT_MS = 1000;
/** Above this limit, those in use are not worth counting. */
const PLENTY = 10_000;

/** Lets in as many at once as there are places, in order of arrival, and always one. */
class Turnstile {
  inside = 0;
  readonly #waiting = new Set<() => void>();

  constructor(private readonly places: () => number) {}

  /** Resolves to the function that gives the place back. */
  enter(signal?: AbortSignal): Promise<() => void> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        this.#waiting.delete(admit);
        reject(signal?.reason as Error);
      };
      const admit = () => {
        signal?.removeEventListener('abort', giveUp);
        resolve(() => {
          this.inside--;
          this.#admitWaiting();
        });
      };
      this.#waiting.add(admit);
      this.#admitWaiting();
      if (this.#waiting.has(admit)) signal?.addEventListener('abort', giveUp, { once: true });
    });
  }

  #admitWaiting(): void {
    for (const admit of this.#waiting) {
      if (this.inside >= Math.max(1, this.places())) return;
      this.#waiting.delete(admit);
      this.inside++;
      admit();
    }
  }
}

/** The file descriptors of this process, which all its scans share. */
class Descriptors {
  #budget = Infinity;
  #countedAt = 0;
  readonly #scans = new Turnstile(() => Math.floor(this.#budget / SOCKETS_OF_A_SCAN));
  readonly #sockets = new Turnstile(() => this.#budget);

  /** Whether even one scan must take turns with its connections. */
  get areScarce(): boolean {
    return this.#budget < SOCKETS_OF_A_SCAN;
  }

  /** Runs a scan when there are descriptors for it. It waits here, before its deadline starts. */
  async withRoom<Result>(scan: () => Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
    this.#count();
    const leave = await this.#scans.enter(signal);
    try {
      return await scan();
    } finally {
      leave();
    }
  }

  /** Resolves to the function that gives the descriptor back. */
  take(signal: AbortSignal): Promise<() => void> {
    return this.#sockets.enter(signal);
  }

  /** The system had fewer than we thought: something else in the process took them. */
  ranOut(): void {
    this.#budget = Math.min(this.#budget, Math.floor(this.#sockets.inside / 2));
  }

  /** A long run counts again now and then, since the rest of the process opens and closes files too. */
  #count(): void {
    const isIdle = this.#scans.inside === 0;
    if (!isIdle && performance.now() - this.#countedAt < RECOUNT_MS) return;
    this.#countedAt = performance.now();
    const unused = unusedDescriptors();
    if (isIdle || Number.isFinite(unused)) this.#budget = unused + this.#sockets.inside - RESERVE;
  }
}

export const descriptors = new Descriptors();

export function isOutOfDescriptors(error: unknown): boolean {
  return /^E[MN]FILE$/.test((error as NodeJS.ErrnoException).code ?? '');
}

/** Only Linux tells this cheaply. Elsewhere the limit is learnt by meeting it. */
function unusedDescriptors(): number {
  try {
    const limit = Number(/^Max open files +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? Infinity);
    return limit > PLENTY ? limit : limit - readdirSync('/proc/self/fd').length;
  } catch (error) {
    return isOutOfDescriptors(error) ? 0 : Infinity;
  }
}
