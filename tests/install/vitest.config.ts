import { defineConfig } from 'vitest/config';

// These install and build for minutes, so they are apart from `npm test`. See docs/install.md.
export default defineConfig({
  test: {
    include: ['tests/install/*.check.ts'],
    globalSetup: 'tests/install/support/pack.ts',
    reporters: 'verbose',
    fileParallelism: false,
    maxConcurrency: 2,
    testTimeout: 1_200_000,
    hookTimeout: 1_200_000,
  },
});
