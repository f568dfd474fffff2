import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/interop/**'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
