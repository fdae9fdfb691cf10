import { afterAll, beforeAll, expect, test } from 'vitest';
import { openReader } from '../../lab/reader/open.js';
import { degrade } from '../../lab/support/degrade.js';
import { boundsOf, toPlane } from '../../src/core/pixels/plane.js';
import { centre } from '../../src/core/pixels/rect.js';
import { isReadable, UNREADABLE } from '../../src/core/reading/alphabet.js';
import { findLines } from '../../src/core/reading/lines.js';
import type { ReadCrops } from '../../src/core/reading/reader.js';
import { toWords } from '../../src/core/text/words.js';
import { launchChromium } from '../support/chromium.js';

const ROW = 70;
const BUTTON = 'border:1px solid #333;padding:4px 10px';
const READABLE = [
  ['Billing address', ''],
  ['Invoice 1100 is overdue', 'font-size:12px'],
  ['Änderungen übernehmen', 'background:#06c;color:#fff;padding:6px 12px;border-radius:20px'],
  ['OK', BUTTON],
  ['Search all orders', 'color:#aaa'],
  ['Account settings', 'font-size:44px;font-weight:bold'],
  ['Terms of delivery', 'text-decoration:underline'],
  ['Сохранить все заказы', ''],
  ['第三筆訂單已取消', ''],
  ['儲存變更', BUTTON],
  ['ユーザー一覧を入力', ''],
  ['모든 주문 보기', 'font-size:30px'],
  ['取消 Invoice 15', ''],
];
const UNREAD = ['حفظ التغييرات', 'שמירת השינויים', 'परिवर्तन सहेजें'];
const ROWS = [
  ...READABLE,
  ...UNREAD.map((text) => [text, '']),
  ['', 'padding:0 8px;background:#333;border-radius:50%'],
];

let browser: Awaited<ReturnType<typeof launchChromium>>;
let picture: Buffer;
let read: ReadCrops;

beforeAll(async () => {
  [browser, read] = [await launchChromium(), openReader('public/models')];
  const page = await browser.newPage({ viewport: { width: 480, height: ROW * ROWS.length } });
  const rows = ROWS.map(([text, style]) => `<p><span style="${style}">${text || '&nbsp;'}</span>`);
  await page.setContent(`<style>body{margin:0 20px;font:15px sans-serif}
    p{margin:0;height:${ROW}px;display:flex;align-items:center}</style>${rows.join('')}`);
  picture = await page.screenshot();
});
afterAll(() => browser.close());

async function cropsOfRows(jpegQuality?: number) {
  const plane = toPlane(await degrade(picture, { scale: 1, jpegQuality }));
  const boxes = findLines(plane, boundsOf(plane)).sort((a, b) => a.y - b.y);
  expect(boxes.map((box) => Math.floor(centre(box).y / ROW))).toEqual(ROWS.map((_, row) => row));
  return boxes.map((box) => ({ plane, box }));
}

test.each([undefined, 70])('finds one box a line and reads it, at JPEG quality %s', async (quality) => {
  const readings = await read(await cropsOfRows(quality));
  const texts = readings.map(({ text }) => text);
  expect(texts.slice(0, READABLE.length).map((text) => toWords(text).joined)).toEqual(
    READABLE.map(([text]) => toWords(text).joined),
  );
  expect(texts.slice(READABLE.length)).toEqual([...UNREAD.map(() => UNREADABLE), '']);
});

test('reads a line the same alone and among more than one run holds', async () => {
  const crops = await cropsOfRows();
  const alone = [];
  for (const crop of crops) alone.push((await read([crop]))[0].text);
  const together = await read(Array.from({ length: 7 }, () => crops).flat());
  expect(together.map(({ text }) => text)).toEqual(Array.from({ length: 7 }, () => alone).flat());
  expect(await read([])).toEqual([]);
});

test('finds a line in a window that has fractions or leaves the picture', async () => {
  const [{ plane, box }] = await cropsOfRows();
  expect(findLines(plane, { x: -30.5, y: 0.25, width: 900.1, height: ROW })).toEqual([box]);
  expect(findLines(plane, { x: 900, y: 0, width: 50, height: 50 })).toEqual([]);
});

test('knows which scripts it reads', () => {
  expect(READABLE.filter(([text]) => !isReadable(text))).toEqual([]);
  expect([...UNREAD, 'Αποθήκευση', UNREADABLE].filter(isReadable)).toEqual([]);
});
