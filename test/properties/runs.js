const FACTOR = Number(process.env.A2A_SCAN_FUZZ ?? 1);

/** Seeded and quick by default. A2A_SCAN_FUZZ=100 runs a hundred times as many cases, from a new seed. */
export const RUNS = (count) => ({ numRuns: count * FACTOR, ...(FACTOR === 1 && { seed: 20_270_102 }) });

export const TIME_LIMIT_MS = 60_000 * FACTOR;
