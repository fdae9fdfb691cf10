import { execSync } from 'node:child_process';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { breakEveryStep, controlsOf, DESKTOP, openDemo, PAUSE_AT_ONCE, stepThroughTour } from '../browser/demo-page.js';
import { launchChromium } from '../support/chromium.js';
import { launchFirefox } from './support/driven-firefox.js';
import { serveFolder } from './support/static-site.js';

let site;
let chromium;

beforeAll(async () => {
  execSync('npm run build:demo', { stdio: 'pipe' });
  [site, chromium] = await Promise.all([serveFolder('demo-dist'), launchChromium()]);
});
afterAll(() => Promise.all([chromium?.close(), site?.close()]));

async function openInFirefox() {
  const firefox = await launchFirefox(new URL(site.url), { 'ui.prefersReducedMotion': 1 });
  const errors = [];
  onTestFinished(async () => {
    await firefox.close();
    expect(errors).toEqual([]);
  });
  const page = await firefox.newPage();
  page.setDefaultTimeout(300_000);
  page.on('pageerror', (error) => errors.push(error));
  await page.setViewport(DESKTOP);
  await page.evaluateOnNewDocument(PAUSE_AT_ONCE);
  await page.goto(site.url);
  await page.waitForSelector('#backend[data-backend=wasm]');
  return controlsOf(page);
}

test('in Firefox too, the built demo names every fault at every step', async () => {
  const { got, wanted } = await breakEveryStep(await openInFirefox());
  expect(got).toEqual(wanted);
});

test.each(['en', 'ar'])("Firefox gives Chromium's verdicts on the tour, with the shop in %s", async (language) => {
  const demo = await openDemo(chromium, site.url, { viewport: DESKTOP });
  const inChromium = await stepThroughTour(demo, language);
  await demo.close();
  expect(demo.trouble).toEqual([]);
  expect(inChromium.length).toBeGreaterThan(7);
  expect(await stepThroughTour(await openInFirefox(), language)).toEqual(inChromium);
});
