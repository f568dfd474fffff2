import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/interop/**/*.test.js'],
    globalSetup: ['test/interop/setup.js', 'test/support/global-setup.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
