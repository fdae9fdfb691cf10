// Renders the reader's training data, and cuts it with the code that cuts at inference. Run it again to resume.
// Usage: render.ts lines|glyphs SHARDS
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { toPlane } from '../../src/core/pixels/plane.js';
import { ALPHABET } from '../../src/core/reading/alphabet.js';
import { launchBrowser, screenshot } from '../support/browser.js';
import { degrade } from '../support/degrade.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { drawSheet } from './draw.js';
import { glyphExamples, lineExamples, type Example } from './examples.js';
import { makeSheet, type Purpose } from './sheet.js';

const SHEETS_IN_SHARD = 20;
const VIEWPORT = { width: 1600, height: 1360 };

const [purpose, shards] = [process.argv[2] as Purpose, Number(process.argv[3])];
const folder = cachePath(`reader/${purpose}`);
mkdirSync(folder, { recursive: true });
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: VIEWPORT });
const session = await page.context().newCDPSession(page);

async function renderSheet(random: Random): Promise<Example[]> {
  const scale = random.pick([1, 1, 1, 1, 1, 0.8, 0.75, 0.625]);
  const lines = makeSheet(random, purpose, scale).sort((a, b) => a.size - b.size);
  // As one string, because Playwright is slow to pass many small values.
  const call = `(${drawSheet.toString()})(${JSON.stringify({ lines, isOpaque: random.chance(0.5) })})`;
  const drawn = JSON.parse(await page.evaluate(`JSON.stringify(${call})`)) as ReturnType<typeof drawSheet>;
  const jpegQuality = random.chance(0.5) ? random.int(50, 88) : undefined;
  const plane = toPlane(await degrade(await screenshot(session), { scale, jpegQuality }));
  const cut = purpose === 'lines' ? lineExamples : glyphExamples;
  return drawn.flatMap((place, i) => cut(random, { ...lines[i], ...place, plane, scale }));
}

for (let shard = 0; shard < shards; shard++) {
  const path = `${folder}/${String(shard).padStart(3, '0')}`;
  if (existsSync(`${path}.json`)) continue;
  const sheets: Example[][] = [];
  while (sheets.length < SHEETS_IN_SHARD)
    sheets.push(await renderSheet(new Random(`${purpose} ${shard} ${sheets.length}`)));
  const examples = sheets.flat();
  writeFileSync(`${path}.ink`, Buffer.concat(examples.map(({ ink }) => ink)));
  writeFileSync(`${path}.partial`, JSON.stringify({ alphabet: ALPHABET, labels: examples.map(({ label }) => label) }));
  renameSync(`${path}.partial`, `${path}.json`);
  console.log(`${path}: ${examples.length} ${purpose}`);
}
await browser.close();
