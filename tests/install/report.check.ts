import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { reportCommand } from '../../src/cli/report.js';
import { serveBuilt } from '../browser/site.js';
import { faultsInReport, openReport, press, writeRuns } from '../runs/report-support.js';
import { launchChromium } from '../support/chromium.js';
import { parseLines } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';
import { launchFirefox } from './support/driven-firefox.js';

const folder = scratchFolder();
const REPORT = join(folder, 'report.html');
const STEPS = resolve('tests/model/steps');
let site;
let chromium;

beforeAll(async () => {
  await writeRuns(join(folder, 'runs'));
  await reportCommand([join(folder, 'runs')], { out: REPORT });
  // A report's viewer is an inline script, which a site's own policy must allow.
  site = await serveBuilt('index.html', { 'content-security-policy': '' });
  chromium = await launchChromium();
});
afterAll(() => Promise.all([chromium?.close(), site?.close()]));

async function openInFirefox(url, { theme = 'light', width = 1280 } = {}) {
  const firefox = await launchFirefox(new URL(site.url), {
    'layout.css.prefers-color-scheme.content-override': theme === 'light' ? 1 : 0,
    'browser.download.folderList': 2,
    'browser.download.dir': folder,
  });
  const errors = [];
  onTestFinished(async () => {
    await firefox.close();
    expect(errors).toEqual([]);
  });
  const page = await firefox.newPage();
  page.on('pageerror', (error) => errors.push(error));
  await page.setViewport({ width, height: 720 });
  await page.goto(url);
  return page;
}

// These take a page of Puppeteer or of Playwright.
const textsOf = (page, selector) => page.$$eval(selector, (found) => found.map(({ textContent }) => textContent));
const waitForText = (page, selector, text) =>
  expect.poll(() => textsOf(page, selector), { timeout: 300_000 }).toEqual([expect.stringContaining(text)]);

/** What the report shows of each of its steps. */
async function readThrough(page) {
  const shown = [];
  await press(page, 'Home');
  for (let left = (await textsOf(page, '#timeline button')).length; left > 0; left--) {
    shown.push(await textsOf(page, '#step-id, #outcome, #reason, #changes dd'));
    await press(page, 'j');
  }
  return shown;
}

test('Firefox shows a report as Chromium does, and keeps, saves and loads its corrections', async () => {
  const page = await openInFirefox(pathToFileURL(REPORT).href);
  expect(await readThrough(page)).toEqual(await readThrough((await openReport(chromium, REPORT)).page));
  expect(await page.$eval('#after img', (image) => image.decode().then(() => image.naturalWidth))).toBe(640);

  await press(page, '2');
  await page.reload();
  expect(await textsOf(page, '#correction')).toEqual(['Corrected to No-op']);
  await page.click('#save');
  const saved = join(folder, 'corrections.jsonl');
  await expect
    .poll(() => parseLines(readFileSync(saved, 'utf8')), { timeout: 60_000 })
    .toMatchObject([{ before: 'runs/a.png', label: 'no-op' }]);
  await page.click('#clear');
  expect(await textsOf(page, '#correction')).toEqual(['']);
  await (await page.$('#load')).uploadFile(saved);
  await waitForText(page, '#correction', 'No-op');
});

test.each([
  ['light', 375],
  ['dark', 1280],
])('in Firefox, axe-core finds no fault in the %s theme, %i pixels wide', async (theme, width) => {
  const page = await openInFirefox(pathToFileURL(REPORT).href, { theme, width });
  expect(await page.evaluate(`matchMedia('(prefers-color-scheme: ${theme})').matches`)).toBe(true);
  expect(await faultsInReport(page)).toEqual([]);
});

test("the demo's report of a run has the same verdicts in both browsers, and outlasts a reload", async () => {
  const files = readdirSync(STEPS).map((name) => join(STEPS, name));
  async function reportIn(page) {
    await page.click('#run');
    const field = await page.$('#runs [name=files]');
    await (field.uploadFile ? field.uploadFile(...files) : field.setInputFiles(files));
    await waitForText(page, '#runs output', 'This browser keeps');
    await page.reload();
    await waitForText(page, '#runs output', 'This browser keeps');
    await page.goto(await page.$eval('#runs a[target]', ({ href }) => href));
    await waitForText(page, '#headline', 'of 7 steps failed');
    return readThrough(page);
  }
  const page = await chromium.newPage();
  await page.goto(site.url);
  const inChromium = await reportIn(page);
  expect(await reportIn(await openInFirefox(site.url))).toEqual(inChromium);
});
