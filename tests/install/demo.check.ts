import { execSync } from 'node:child_process';
import { firefox, type Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { breakEveryStep, DESKTOP, openDemo, stepThroughTour } from '../browser/demo-page.js';
import { launchChromium } from '../support/chromium.js';
import { serveFolder } from './support/static-site.js';

let site: Awaited<ReturnType<typeof serveFolder>>;
let browsers: Record<'chromium' | 'firefox', Browser>;

/** Playwright drives a stock Firefox through WebDriver BiDi on this channel. */
function launchFirefox({ hostname, port }: URL) {
  // With the site's own server as its proxy, the browser reaches no other host.
  const proxies = ['http', 'ssl'].flatMap((scheme) => [
    [`network.proxy.${scheme}`, hostname],
    [`network.proxy.${scheme}_port`, Number(port)],
  ]);
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: which.sync(process.env.FIREFOX || 'firefox'),
    firefoxUserPrefs: { 'network.proxy.type': 1, 'network.dns.disabled': true, ...Object.fromEntries(proxies) },
  });
}

beforeAll(async () => {
  execSync('npm run build:demo', { stdio: 'pipe' });
  site = await serveFolder('demo-dist');
  browsers = { chromium: await launchChromium(), firefox: await launchFirefox(new URL(site.url)) };
});
afterAll(async () => {
  await Promise.all(Object.values(browsers ?? {}).map((browser) => browser.close()));
  site?.close();
});

async function open(browser: Browser) {
  const demo = await openDemo(browser, site.url, { viewport: DESKTOP });
  onTestFinished(async () => {
    await demo.close();
    expect(demo.trouble).toEqual([]);
  });
  await demo.ready();
  expect(await demo.page.locator('#backend').getAttribute('data-backend')).toBe('wasm');
  return demo;
}

test('in Firefox too, the built demo names every fault at every step', async () => {
  const { got, wanted } = await breakEveryStep(await open(browsers.firefox));
  expect(got).toEqual(wanted);
});

test.each(['en', 'ar'])("Firefox gives Chromium's verdicts on the tour, with the shop in %s", async (language) => {
  const inChromium = await stepThroughTour(await open(browsers.chromium), language);
  expect(inChromium.length).toBeGreaterThan(7);
  expect(await stepThroughTour(await open(browsers.firefox), language)).toEqual(inChromium);
});
