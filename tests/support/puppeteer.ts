import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { findChromium } from '../../src/node/launch-chromium.js';
import { ADDRESS_BAR } from './chromium.js';

export const CHROMIUM = findChromium() ?? chromium.executablePath();
export const QUIET_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** A Chromium with a DevTools address, whose driver is not Playwright. Close it in `afterAll`. */
export function launchPuppeteer(defaultViewport: object | null = { width: 640, height: 400 }) {
  const args = [...QUIET_ARGS, `--disable-features=${ADDRESS_BAR}`];
  return puppeteer.launch({ executablePath: CHROMIUM, args, defaultViewport, timeout: 120_000 });
}
