import { afterAll, expect, test } from 'vitest';
import { serveStatic } from '../../lab/apps/support/static-server.js';
import { labelMove } from '../../lab/record/label.js';
import { Studio } from '../../lab/record/studio.js';
import { launchChromium } from '../support/chromium.js';

const browser = await launchChromium();
const site = await serveStatic(['tests/lab'], []);
afterAll(() => Promise.all([browser.close(), site.stop()]));

test.each([
  ['Dead', 'no-op'],
  ['Gift wrap', 'success'],
  ['Add', 'success'],
  ['Name', 'success'],
  ['Send', 'page-error'],
  ['Gone', 'page-error'],
  ['Load', undefined],
])('the DOM labels a click on %s as %s', async (name, outcome) => {
  const studio = await Studio.open(browser);
  await studio.page.goto(`${site.origin}/controls.html`);
  const before = await studio.settle();
  const target = (await studio.page.evaluate(() => window.lab.survey())).find((found) => found.name === name);
  await studio.page.mouse.click(target.box.x + 5, target.box.y + 5);
  const after = await studio.settle(400);
  expect(labelMove({ type: 'click', target }, before, after, studio.status)).toBe(outcome);
  await studio.page.context().close();
});
