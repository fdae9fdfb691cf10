import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { launchChromium } from '../support/chromium.js';

let critic, browser;
beforeAll(async () => ([critic, browser] = await Promise.all([loadCritic(), launchChromium()])));
afterAll(() => Promise.all([critic.close(), browser.close()]));

const STYLE = `<style>body{font:15px sans-serif;margin:30px} button{font:inherit;padding:7px 14px;margin:4px}
  td{padding:6px 40px 6px 0} #out{margin-top:24px}</style>`;

/** Clicks the button with the id `hit`, and gives a way to judge that click by any words. */
async function click(html) {
  const page = await browser.newPage({ viewport: { width: 900, height: 560 } });
  await page.setContent(STYLE + html);
  const { x, y, width, height } = await page.locator('#hit').boundingBox();
  const point = { x: x + width / 2, y: y + height / 2 };
  const before = await page.screenshot();
  await page.mouse.click(point.x, point.y);
  const after = await page.screenshot();
  await page.close();
  return (target, task) => critic.score({ before, after, action: { type: 'click', ...point, target }, task });
}

const toolbar = ([title, hit, other, third], shown) =>
  `<h2>${title}</h2><button>${third}</button><button id="hit" onclick="out.innerHTML='${shown}'">${hit}</button>
   <button>${other}</button><div id="out"></div>`;

test.each([
  [['Garden plan', 'Seeds', 'Watering', 'Harvest']],
  [['План сада', 'Семена', 'Полив', 'Урожай']],
  [['花園計劃', '種子列表', '天氣預報', '收穫記錄']],
  [['庭の計画', '種の一覧', '水やり', '収穫の記録']],
  [['정원 계획', '씨앗 목록', '물 주기', '수확 기록']],
])('a click on one of %j passes with its own words, and is a miss with its neighbour’s', async (labels) => {
  const [, hit, other] = labels;
  const judge = await click(toolbar(labels, `<h3>${hit}</h3><p>12 · 48 · 96</p>`));
  expect((await judge(`"${hit}" button`)).outcome).toBe('success');
  const missed = await judge(`"${other}" button`);
  expect(missed.outcome).toBe('wrong-target');
  expect((await judge(`"${other}" button`, `Open "${other}"`)).success).toBe(missed.success);
});

test('a script that the reader lacks raises no alarm', async () => {
  const judge = await click(toolbar(['خطة الحديقة', 'البذور', 'الري', 'الحصاد'], '<h3>البذور</h3><p>12 · 48 · 96</p>'));
  for (const target of ['زر البذور', 'Seeds button']) expect((await judge(target)).ok).toBe(true);
});

test.each(['Settings', 'Rating', 'Saved'])('a button that reveals the one word "%s" has worked', async (word) => {
  const judge = await click(toolbar(['Garden plan', 'Show more', 'Watering', 'Harvest'], word));
  expect((await judge('Show more button')).outcome).toBe('success');
});

test('the same button in another row is a miss', async () => {
  const row = (name, i) =>
    `<tr><td>${name}<td><button ${i === 1 ? 'id="hit"' : ''} onclick="this.textContent='Booked'">Reserve</button>`;
  const judge = await click(
    `<h2>Allotments</h2><table>${['North meadow', 'Orchard corner', 'River plot'].map(row).join('')}`,
  );
  expect((await judge("Reserve button for 'Orchard corner'")).outcome).toBe('success');
  expect((await judge("Reserve button for 'River plot'")).outcome).toBe('wrong-target');
});
