import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../../.cache/playwright-test',
  timeout: 120_000,
  use: { launchOptions: { executablePath: process.env.CHROMIUM } },
});
