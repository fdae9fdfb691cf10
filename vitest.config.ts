import { defineConfig } from 'vitest/config';

/** These drive a browser against deadlines, or run WebGPU in software, which takes every core that it finds. */
const ALONE = [
  'tests/{agents,browser}/*.test.ts',
  'tests/{lab/recorder,model/backends,model/borrowing,release/docs,runs/report-in-chromium,siglip/critic}.test.ts',
];
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...limits,
          name: 'node',
          include: ['tests/**/*.test.ts'],
          exclude: ALONE,
          maxWorkers: 2,
          sequence: { groupOrder: 0 },
        },
      },
      { test: { ...limits, name: 'browser', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
