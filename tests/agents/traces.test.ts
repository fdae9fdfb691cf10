import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { scratchFolder } from '../support/screens.js';
import { coloursOf } from './trace-colours.js';

const folder = scratchFolder();
const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const FITS = '<meta name="viewport" content="width=device-width, initial-scale=1">';
const TOO_WIDE = '<div style="width: 1200px; height: 1px"></div>';
const SAVE = `<button aria-label="Save" onclick="this.style.background = 'blue'"
  style="position: absolute; left: 300px; top: 300px; width: 50px; height: 50px; background: red"></button>`;
let browser;
let traces = 0;

beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());

async function stepsOf(html, script, { device = {}, snapshots = { screen: true } } = {}) {
  const context = await browser.newContext({ viewport: { width: 500, height: 400 }, ...device });
  const page = await context.newPage();
  await page.setContent(`<!doctype html>${html}`);
  await context.tracing.start({ snapshots });
  await script(page);
  const path = join(folder, `${traces++}.zip`);
  await context.tracing.stop({ path });
  await context.close();
  return coloursOf(path);
}

test.each([
  ['no viewport tag', '', { screen: true }],
  ['a viewport tag', FITS, { screen: true }],
  ['no viewport tag and wide content', TOO_WIDE, { screen: true, dom: true }],
  ['a viewport tag and wide content', FITS + TOO_WIDE, { screen: true, dom: true }],
])("a phone's point lands on its element on a page with %s", async (_, head, snapshots) => {
  const steps = await stepsOf(head + SAVE, (page) => page.getByLabel('Save').tap(), { device: PHONE, snapshots });
  expect(steps).toMatchObject([{ action: { type: 'click', target: 'Save' }, colours: ['red', 'blue'] }]);
});

test("a phone's point is left out where the trace does not tell its zoom", async () => {
  const [{ action, note }] = await stepsOf(SAVE, (page) => page.touchscreen.tap(320, 320), { device: PHONE });
  expect([action, note]).toEqual([{ type: 'click' }, expect.stringContaining('dom: true')]);
});

test('presses, moves and releases are joined into drags, clicks and shortcuts', async () => {
  const html = `<p style="margin: 0; width: 100px; height: 100px; background: red">Card</p><p>Bin</p>
    <script>const paint = (colour) => (document.querySelector('p').style.background = colour);
    onmousedown = () => paint('white'); let drops = 0; onmouseup = () => paint(++drops % 2 ? 'blue' : 'red')</script>`;
  const steps = await stepsOf(html, async (page) => {
    const { mouse, keyboard } = page;
    await mouse.move(60, 60);
    await mouse.down();
    await mouse.move(200, 60, { steps: 2 });
    await mouse.up();
    await page.getByText('Card').hover();
    await mouse.down();
    await page.getByText('Bin').hover();
    await mouse.up();
    await mouse.move(70, 70);
    await mouse.down();
    await mouse.up();
    await keyboard.down('Control');
    await keyboard.press('a');
    await keyboard.up('Control');
    await keyboard.down('Escape');
    await keyboard.up('Escape');
  });
  expect(steps).toMatchObject([
    { action: { type: 'drag', x: 60, y: 60 }, colours: ['red', 'blue'] },
    { action: { type: 'drag', target: 'Card' }, colours: ['blue', 'red'] },
    { action: { type: 'click', x: 70, y: 70 }, colours: ['red', 'blue'] },
    { action: { type: 'key', key: 'Control+a' } },
    { action: { type: 'key', key: 'Escape' } },
  ]);
});
