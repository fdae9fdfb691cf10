import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

/** These drive a browser against deadlines, so they wait until the files that keep every core busy are done. */
const AGENTS = 'tests/agents/*.test.ts';
const PAGES = ['tests/browser/*.test.ts', 'tests/{lab/recorder,release/docs,runs/report-in-chromium}.test.ts'];

const hasFonts = existsSync('node_modules/@expo-google-fonts');
const common = {
  testTimeout: 180_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 60_000 } },
  maxWorkers: 2,
  maxConcurrency: 4,
  env: hasFonts ? { FONTCONFIG_FILE: resolve('tests/support/fonts.conf') } : {},
};
const project = (name: string, groupOrder: number, settings: object) => ({
  test: { ...common, name, sequence: { groupOrder }, ...settings },
});

export default defineConfig({
  test: {
    projects: [
      project('node', 0, { include: ['tests/**/*.test.ts'], exclude: [AGENTS, ...PAGES], testTimeout: 600_000 }),
      project('browser', 1, { include: PAGES }),
      // Files that share a process compile the model's runtime once.
      project('watchers', 1, { include: [AGENTS], isolate: false }),
    ],
  },
});
