import { expect } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { Lookout } from '../../src/agents/playwright/lookout.js';
import { BRISK, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const WAITING = { timeout: 60_000 };
const ADVERT = `<button>Renew</button><canvas id="art"></canvas><script>let n = 0; setInterval(() => {
  const pen = art.getContext('2d'); pen.fillStyle = 'hsl(' + n++ * 97 + ' 70% 50%)'; pen.fillRect(0, 0, 300, 150) }, 400)</script>`;

test('each new document is looked at between steps, until the watcher is closed', async ({ open }) => {
  const page = await open('<a href="/status/200">Reading room</a>');
  const watcher = watchPage(stage.critic, page, { ...BRISK, observeMs: 1100 });
  const lookout = Lookout.of(page);
  await expect.poll(() => lookout.glimpses.length, WAITING).toBe(5);
  const { before, after } = await watcher.step('click Reading room', () => page.click('a'));
  await expect.poll(() => lookout.glimpses.length, WAITING).toBe(5);
  const isLike = ({ picture }) => Buffer.compare(picture.data, lookout.glimpses[4].picture.data as Uint8Array) === 0;
  expect([isLike(before), isLike(after)]).toEqual([false, true]);

  await watcher.close();
  await page.reload();
  await page.waitForTimeout(300);
  expect(lookout.glimpses).toEqual([]);
});

test('a page that was seen to move is still observed, so its advert is no effect', async ({ open }) => {
  const page = await open(ADVERT);
  const watcher = watchPage(stage.critic, page);
  await expect.poll(() => Lookout.of(page).glimpses.length, WAITING).toBe(5);
  const { verdict } = await watcher.step('click the Renew button', () => page.click('button'));
  expect(verdict.outcome).toBe('no-op');
});
