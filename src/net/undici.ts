// The package's entry point also loads fetch, WebSocket and caches, which would double our start-up time.
// This path is private, so undici is pinned exactly and bundled.
// @ts-expect-error It has no types of its own.
import UntypedPool from 'undici/lib/dispatcher/pool.js';
import type { Pool as PoolClass } from 'undici';

export const Pool = UntypedPool as typeof PoolClass;
export type Pool = PoolClass;
