import type { Pool as PoolClass } from 'undici';
// @ts-expect-error This private path has no types. The public entry would double our start-up time with fetch,
// WebSocket and caches, so undici is pinned exactly and bundled.
import UntypedPool from 'undici/lib/dispatcher/pool.js';

export const Pool = UntypedPool as typeof PoolClass;
export type Pool = PoolClass;
