// Renders the reader's training lines, and cuts them with the code that cuts lines at inference.
import { mkdirSync, writeFileSync } from 'node:fs';
import { toPlane } from '../../src/core/pixels/plane.js';
import { grow, union } from '../../src/core/pixels/rect.js';
import { ALPHABET, spell } from '../../src/core/reading/alphabet.js';
import { findLines } from '../../src/core/reading/lines.js';
import { cutStrip, type Strip } from '../../src/core/reading/strip.js';
import { launchBrowser, screenshot } from '../support/browser.js';
import { degrade } from '../support/degrade.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { makeSheet, SHEET } from './sheet.js';

const SHEETS = 450;

const browser = await launchBrowser();
const page = await browser.newPage({
  viewport: { width: SHEET.columns * SHEET.cellWidth, height: SHEET.rows * SHEET.cellHeight },
});
const session = await page.context().newCDPSession(page);
const lines: (Strip & { text: string })[] = [];

for (let sheet = 0; sheet < SHEETS; sheet++) {
  const random = new Random(`sheet ${sheet}`);
  const { texts, html } = makeSheet(random);
  await page.evaluate((markup) => (document.body.innerHTML = markup), html);
  const picture = await screenshot(session);
  for (const scale of [1, random.between(0.58, 0.9)]) {
    const plane = toPlane(await degrade(picture, { scale, jpegQuality: random.pick([0, 0, 60, 75, 85]) }));
    texts.forEach((text, index) => {
      const cell = {
        x: Math.round((index % SHEET.columns) * SHEET.cellWidth * scale),
        y: Math.round(Math.floor(index / SHEET.columns) * SHEET.cellHeight * scale),
        width: Math.round(SHEET.cellWidth * scale),
        height: Math.round(SHEET.cellHeight * scale),
      };
      const found = findLines(plane, grow(cell, -3, -1));
      if (found.length > 0) lines.push({ ...cutStrip(plane, found.reduce(union)), text: spell(text) });
    });
  }
}
await browser.close();

mkdirSync(cachePath('reader'), { recursive: true });
writeFileSync(cachePath('reader/ink.bin'), Buffer.concat(lines.map(({ ink }) => ink)));
writeFileSync(
  cachePath('reader/lines.json'),
  JSON.stringify({ alphabet: ALPHABET, lines: lines.map(({ width, text }) => ({ width, text })) }),
);
console.log(`${lines.length} lines in ${cachePath('reader')}`);
