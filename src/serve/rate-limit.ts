import { LRUCache } from 'lru-cache';
import type { ServeLimits } from './limits.js';

interface Bucket {
  tokens: number;
  at: number;
}

/** A token bucket for each caller. */
export class RateLimit {
  readonly #buckets: LRUCache<string, Bucket>;

  constructor(private readonly limits: ServeLimits) {
    this.#buckets = new LRUCache({ max: limits.callersTracked });
  }

  /** Counts a request. Returns 0 when it may go ahead, or else the seconds to wait. */
  take(caller: string): number {
    const bucket = this.#refilled(caller);
    if (bucket.tokens < 1) return Math.ceil((1 - bucket.tokens) / this.limits.requestsPerSecond);
    bucket.tokens--;
    return 0;
  }

  /**
   * Judging a huge card holds up every other caller, so it counts as many requests. This charges for all that runs
   * before the next wait: a tick that is queued from a promise's callback comes when no such callback is left.
   */
  chargeForTurn(caller: string): void {
    const before = process.cpuUsage();
    process.nextTick(() => {
      this.#refilled(caller).tokens -= Math.floor(process.cpuUsage(before).user / 1000 / this.limits.cpuMsPerRequest);
    });
  }

  #refilled(caller: string): Bucket {
    const { burstPerCaller, requestsPerSecond } = this.limits;
    const at = performance.now();
    const last = this.#buckets.get(caller) ?? { tokens: burstPerCaller, at };
    const bucket = { tokens: Math.min(burstPerCaller, last.tokens + ((at - last.at) / 1000) * requestsPerSecond), at };

    this.#buckets.set(caller, bucket);
    return bucket;
  }
}
