import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import type { Critic, Picture } from '../../src/browser/index.js';
import { launchChromium } from '../support/chromium.js';
import type { Kit } from './harness-page.js';
import { serveBuilt } from './site.js';

declare global {
  const kit: Kit;
  var critic: Critic<Picture>;
}

/** Gives each test of a file a fresh tab on a built page, and fails it on an uncaught error or a foreign request. */
export function useTab({ path = 'tests/browser/harness.html', headers = {} } = {}) {
  let site: Awaited<ReturnType<typeof serveBuilt>>;
  let browser: Browser;
  let uncaught: string[];
  const tab = { page: undefined as unknown as Page, requests: [] as string[] };

  beforeAll(async () => {
    site = await serveBuilt(path, headers);
    browser = await launchChromium(['--window-size=800,740']);
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  beforeEach(async () => {
    // An emulated viewport would differ from the window that tab capture films.
    const context = await browser.newContext({ viewport: null });
    context.setDefaultTimeout(90_000);
    uncaught = [];
    tab.requests = [];
    tab.page = await context.newPage();
    context.on('request', (request) => tab.requests.push(request.url()));
    tab.page.on('pageerror', (error) => uncaught.push(error.message));
    // The policy stops a foreign request before it is made, and leaves only this trace.
    context.on(
      'console',
      (message) => /Content Security Policy/i.test(message.text()) && uncaught.push(message.text()),
    );
    await tab.page.goto(site.url);
  });
  afterEach(async () => {
    await tab.page.context().close();
    expect(uncaught).toEqual([]);
    const { origin } = new URL(site.url);
    expect(tab.requests.filter((url) => !url.startsWith('data:') && new URL(url).origin !== origin)).toEqual([]);
  });
  return tab;
}
