import { readFile, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { decodeStep, readStepFile } from '../../src/node/step-files.js';
import { launchChromium } from '../support/chromium.js';
import { parseLines, runCli } from '../support/cli.js';
import { OPEN_SETTINGS as action, scratchFolder } from '../support/screens.js';
import { download, faultsInReport, MARKUP, openReport, PHONE, press, writeRuns } from './report-support.js';

const folder = scratchFolder();
const REPORT = join(folder, 'job/out/report.html');
const SAVED = join(folder, 'job/out/corrections.jsonl');
let browser;

const open = (options = {}) => openReport(browser, REPORT, options);
const marks = (page) => page.locator('#timeline .label').allTextContents();
const split = async (page) => Number(await page.inputValue('#slider'));

/** Whether nothing covers the element's middle, and that lies in the window. */
function isInView(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

beforeAll(async () => {
  await writeRuns(join(folder, 'job/runs'));
  [browser] = await Promise.all([launchChromium(), runCli(['report', 'job/runs', '--out', REPORT], folder)]);
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => browser.close());

test('it opens at the first failure, with its live verdict, changes and evidence, and markup stays text', async () => {
  const { page, text, trouble } = await open();
  expect(await Promise.all(['#headline', '#step-id', '#outcome', '#task'].map(text))).toEqual([
    '4 of 6 steps failed',
    'refused',
    'Page error',
    MARKUP,
  ]);
  expect(await page.isVisible('#live')).toBe(true);
  const changes = ['Pay', 'https://shop.test/cart', 'Not now, sorry', MARKUP, 'Draft'];
  expect(await page.locator('#changes dd').allTextContents()).toEqual(changes);
  expect(await text('#evidence dd')).toBe('POST /pay answered 500');
  expect(await page.locator('#index button').count()).toBe(2);

  const [picture, point] = await Promise.all(
    ['#before img', '#before .point'].map((part) => page.locator(part).boundingBox()),
  );
  expect(((point.x + point.width / 2 - picture.x) / picture.width) * 640).toBeCloseTo(action.x, -0.5);
  expect(trouble).toEqual([]);
});

test('keys, filters and the curve reach the steps that they name', async () => {
  const { page, text, trouble } = await open();
  await press(page, 'End');
  expect(await text('#step-id')).toBe(MARKUP);
  await press(page, 'Home');
  expect([await text('#action'), await text('#reason')]).toEqual([
    'click Settings button',
    expect.stringContaining('gone.png'),
  ]);
  expect([await page.isVisible('#before img'), await page.isVisible('#after img')]).toEqual([true, false]);

  // The run's first entry has no verdict, and still has its column.
  const curve = await page.locator('#curve svg').boundingBox();
  await page.mouse.click(curve.x + curve.width * 0.3, curve.y + 5);
  expect([await text('#step-id'), await page.getAttribute('#curve .current', 'cx')]).toEqual(['opened', '37.5%']);
  expect(await split(page), 'the slider, for a change at the left edge').toBe(25);

  await page.locator('#filters').getByText('Failed').click();
  const statuses = ['Page error', 'Timeout', 'No-op', 'Wrong target'];
  expect(await page.locator('#timeline .status').allTextContents()).toEqual(statuses);
  await press(page, 'End', '1', 'n');
  expect(await text('#step-id')).toBe('refused');
  await page.locator('#filters').getByText('Corrected').click();
  expect([await marks(page), await text('#correction')]).toEqual([['corrected to Success'], 'Corrected to Success']);
  expect(trouble).toEqual([]);
});

describe('labels', () => {
  const LABELLED = ['', '', 'corrected to No-op', '', '', 'confirmed ✓', ''];
  async function labelled() {
    const report = await open();
    await press(report.page, '2', 'End', 'k', 'c');
    return report;
  }

  test('outlast a reload, as the place does, and two tabs keep those of both', async () => {
    const { page, text } = await labelled();
    await page.reload();
    expect([await marks(page), await text('#position')]).toEqual([LABELLED, '6 of 7']);

    const other = await page.context().newPage();
    await other.goto(page.url());
    await press(other, 'End', '5');
    await expect.poll(() => marks(page), { timeout: 30_000 }).toEqual(LABELLED.with(6, 'corrected to Timeout'));
  });

  test('are saved with paths that move with the folder, and load into another browser', async () => {
    await download((await labelled()).page, '#save', SAVED);
    const saved = await readFile(SAVED, 'utf8');
    expect(parseLines(saved)).toMatchObject([
      { id: 'refused', label: 'no-op', before: '../runs/a.png', action, task: MARKUP },
      { id: 'twin', label: 'wrong-target', after: '../runs/b.png' },
    ]);
    await rename(join(folder, 'job'), join(folder, 'moved'));
    const widths = [];
    try {
      for await (const step of readStepFile(join(folder, 'moved/out/corrections.jsonl'))) {
        widths.push((await decodeStep(step)).after.width);
      }
    } finally {
      await rename(join(folder, 'moved'), join(folder, 'job'));
    }
    expect(widths).toEqual([640, 640]);

    const stranger = JSON.stringify({ ...parseLines(saved)[0], episode: 'another run' });
    await writeFile(SAVED, `\ufeff${stranger}\n${saved}{"id":`.replaceAll('\n', '\r\n'));
    const { page, text } = await open();
    await page.setInputFiles('#load', SAVED);
    await page.locator('#notice', { hasText: 'Loaded 2 labels' }).waitFor();
    expect(await marks(page)).toEqual(LABELLED);
    expect(await text('#notice p')).toMatch(/Left out 1 label .* corrections\.jsonl:4: /);
  });

  test('confirm the other verdicts, which can be undone', async () => {
    const { page } = await labelled();
    await page.click('#confirm');
    await page.click('#undo');
    expect(await marks(page)).toEqual(LABELLED);
    await page.click('#confirm');
    await download(page, '#save', SAVED);
    const labels = parseLines(await readFile(SAVED, 'utf8')).map(({ label }) => label);
    expect(labels).toEqual(['success', 'no-op', 'timeout', 'no-op', 'wrong-target', 'success']);
    await page.click('#clear');
    await page.reload();
    expect((await marks(page)).join('')).toBe('');
  });

  test('are said to be at risk where the browser denies storage', async () => {
    const page = await browser.newPage();
    await page.setContent(await readFile(REPORT, 'utf8'));
    await press(page, '1');
    expect([await page.textContent('#save'), await page.isVisible('#risk')]).toEqual(['Save 1 correction', true]);
  });
});

test.each([
  ['a desktop', { viewport: { width: 1280, height: 720 } }],
  ['a phone', PHONE],
])('on %s, a long task and a tall picture leave the verdict and the change in view', async (_, options) => {
  const { page } = await open(options);
  await press(page, 'j');
  expect([await isInView(page, '#outcome'), await isInView(page, '#reason')]).toEqual([true, true]);
  const [stage, frames] = await Promise.all(['.stage', '#frames'].map((part) => page.locator(part).boundingBox()));
  expect(frames.y + (frames.height * 15.5) / 20).toBeCloseTo(stage.y + stage.height / 2, -1);
  expect(stage.y + 100).toBeLessThan(options.viewport.height);

  await page.click('#more');
  await page.locator('#shares').scrollIntoViewIfNeeded();
  expect(await isInView(page, '#outcome')).toBe(true);
});

test('a thumb moves between steps, scrolls over the frames, and drags the slider only sideways', async () => {
  const { page, text } = await open(PHONE);
  const small = await page.$$eval('button, label', (controls) =>
    controls
      .filter((control) => control.offsetWidth > 0 && Math.min(control.offsetWidth, control.offsetHeight) < 44)
      .map((control) => control.outerHTML),
  );
  expect([small, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([[], 320]);
  for (const button of ['#next', '#next', '#previous', '#next-failure']) await page.tap(button);
  expect(await text('#position')).toBe('5 of 7');

  const touch = await page.context().newCDPSession(page);
  async function swipe(across, down) {
    const { x, y } = await page.locator('#frames').boundingBox();
    for (const [index, type] of ['touchStart', 'touchMove', 'touchMove', 'touchMove', 'touchEnd'].entries()) {
      const point = { x: x + 200 + (across * index) / 3, y: y + 100 + (down * index) / 3 };
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints: type === 'touchEnd' ? [] : [point] });
    }
  }
  await swipe(-128, 6);
  await expect.poll(() => split(page), { timeout: 30_000 }).toBe(25);
  await swipe(12, -90);
  await page.waitForFunction(() => scrollY > 0);
  expect(await split(page)).toBe(25);
});

test.each([
  ['light', {}],
  ['dark', PHONE],
])('axe-core finds no fault in the %s theme', async (colorScheme, options) => {
  expect(await faultsInReport((await open({ ...options, colorScheme })).page)).toEqual([]);
});

test('the shards of the first release merge into a report that opens', async () => {
  const shards = [1, 2].map((index) => resolve(`tests/release/formats/1/shard-${index}.html.txt`));
  expect((await runCli(['report', ...shards, '--out', 'old.html'], folder)).code).toBe(1);
  const { page, text, trouble } = await openReport(browser, join(folder, 'old.html'));
  await press(page, '1');
  await download(page, '#save', join(folder, 'old.jsonl'));
  expect([await text('#headline'), await page.isVisible('#changes'), trouble]).toEqual([
    '1 of 2 steps failed',
    false,
    [],
  ]);
  const [, corrected] = parseLines(await readFile(join(folder, 'old.jsonl'), 'utf8'));
  expect(corrected).toMatchObject({ id: 2, label: 'success' });
});
