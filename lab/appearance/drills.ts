// Draws the icon network's training crops, and encodes the words for each: npx tsx lab/appearance/drills.ts
import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { FIGURE_KINDS, inkOf } from '../../src/core/appearance/crops.js';
import { findShapes, sideOf } from '../../src/core/appearance/figures.js';
import { toPlane } from '../../src/core/pixels/plane.js';
import { area } from '../../src/core/pixels/rect.js';
import { readFolder } from '../../src/model/folder.js';
import { encoderOf } from '../../src/model/graphs.js';
import { modelFolder, readerOf } from '../../src/node/model-folder.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { drawingsOf, objectNames, readPackageFile, SETS, svgOf, type Drawing } from './sets.js';
import { writeTables } from './tensors.js';
import { ICON_FAMILIES, ICON_PHRASE, PICTURE_PHRASE, spoken } from './wordings.js';

const CELL = 64;
const COLUMNS = 20;
const TEXTS = 2500;
const FONTS = ['DejaVu Sans', 'Liberation Sans', 'Liberation Serif', 'Noto Sans', 'monospace', 'Noto Sans CJK SC'];
const random = new Random('drills');
sharp.concurrency(1);

interface Drill {
  kind: (typeof FIGURE_KINDS)[number];
  concept: number;
  draw(ink: string, paper: string): string;
}

const centred = (drawing: Drawing, size: number, ink: string): string =>
  svgOf(drawing, size, `color="${ink}" x="${(CELL - size) >> 1}" y="${(CELL - size) >> 1}"`);

function drawIcon(drawing: Drawing, ink: string, paper: string): string {
  const size = random.pick([16, 16, 18, 20, 20, 24, 24, 28, 32]);
  const half = Math.round(size * random.between(0.7, 0.95));
  const isFilled = random.chance(0.4);
  const paint = isFilled ? `fill="${ink}"` : `fill="#888" fill-opacity="${random.pick([0, 0.25])}" stroke="#888"`;
  const radius = random.pick([3, half, half]);
  const button = `<rect x="${32 - half}" y="${32 - half}" width="${2 * half}" height="${2 * half}" rx="${radius}" ${paint}/>`;
  return random.chance(0.15) ? button + centred(drawing, size, isFilled ? paper : ink) : centred(drawing, size, ink);
}

function drawText(words: string[], ink: string): string {
  const text = random.pick([
    () => random.pick(words).slice(0, random.int(2, 5)),
    () =>
      random
        .pick(words)
        .slice(0, random.int(2, 4))
        .replace(/./, (first) => first.toUpperCase()),
    () => random.pick(words).slice(0, random.int(2, 3)).toUpperCase(),
    () => String(random.int(1, random.pick([9, 31, 999]))),
    () => String.fromCharCode(...Array.from({ length: random.int(1, 2) }, () => random.int(0x4e00, 0x7fff))),
  ])();
  const font = `font-family="${random.pick(FONTS)}" font-size="${random.int(11, 18)}" font-weight="${random.pick([400, 400, 700])}"`;
  return `<text x="32" y="38" text-anchor="middle" fill="${ink}" ${font}>${text}</text>`;
}

function gather(): { drills: Drill[]; concepts: { phrases: string[]; weight: number }[] } {
  const byName = new Map<string, Drawing[]>();
  for (const drawing of SETS.network.icons.split(' ').flatMap(drawingsOf)) {
    const name = ICON_FAMILIES.find(({ names }) => names.includes(drawing.name))?.names[0] ?? drawing.name;
    byName.set(name, [...(byName.get(name) ?? []), drawing]);
  }
  const tags = readPackageFile<Record<string, string[]>>('lucide-static/tags.json');
  const phrased = (template: string, words: string[]): string[] =>
    words.map((word) => random.expand(template).replace('%', word));
  const drills: Drill[] = [];
  const concepts = [];
  for (const [name, drawings] of byName) {
    const sets = new Set(drawings.map(({ set }) => set)).size;
    if (sets < (name.includes('-') ? 3 : 2) || /\d/.test(name)) continue;
    const family = ICON_FAMILIES.find(({ names }) => names[0] === name);
    const words = family
      ? [...family.words, ...family.words, ...family.names.map(spoken)]
      : [...Array<string>(sets > 5 ? 3 : 1).fill(spoken(name)), ...(sets > 5 ? (tags[name] ?? []).slice(0, 2) : [])];
    // The more sets draw a thing, the more pages show it.
    const phrases = [`the ${spoken(name)} icon`, ...phrased(ICON_PHRASE, words)];
    const concept = concepts.push({ phrases, weight: family ? 3 : Math.min(sets / 6, 2) }) - 1;
    for (const drawing of family ? [...drawings, ...drawings] : drawings) {
      drills.push({ kind: 'icon', concept, draw: (ink, paper) => drawIcon(drawing, ink, paper) });
    }
  }
  const objects = objectNames();
  for (const drawing of drawingsOf(SETS.network.pictures).filter(({ name }) => objects.has(name))) {
    const concept = concepts.push({ phrases: phrased(PICTURE_PHRASE, [spoken(drawing.name)]), weight: 0.6 }) - 1;
    const draw = (ink: string): string => centred(drawing, random.int(28, 58), ink);
    drills.push({ kind: 'picture', concept, draw }, { kind: 'picture', concept, draw });
  }
  const words = [...byName.keys()].flatMap((name) => name.split('-')).filter((word) => word.length > 1);
  for (let i = 0; i < TEXTS; i++) drills.push({ kind: 'text', concept: -1, draw: (ink) => drawText(words, ink) });
  return { drills, concepts };
}

/** Each drill's crop, found as on a screenshot. */
async function cut(sheet: Drill[]): Promise<(Uint8Array | undefined)[]> {
  const cellOf = (i: number) => ({
    x: CELL * (i % COLUMNS),
    y: CELL * Math.floor(i / COLUMNS),
    width: CELL,
    height: CELL,
  });
  const [paper, ink] = random.pick([
    ['#fff', '#222'],
    ['#fff', '#222'],
    ['#f3f4f6', '#6b7280'],
    ['#1e1e24', '#ddd'],
    ['#2457d6', '#fff'],
  ]);
  const cells = sheet.map(
    ({ draw }, i) => `<g transform="translate(${cellOf(i).x} ${cellOf(i).y})">${draw(ink, paper)}</g>`,
  );
  const size = `width="${CELL * COLUMNS}" height="${CELL * Math.ceil(sheet.length / COLUMNS)}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect ${size} fill="${paper}"/>${cells.join('')}</svg>`;
  let image = sharp(Buffer.from(svg));
  if (random.chance(0.2)) image = sharp(await image.jpeg({ quality: random.int(60, 90) }).toBuffer());
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const plane = toPlane({ data, ...info });
  return sheet.map((_, i) => {
    const [figure] = findShapes(plane, cellOf(i)).sort((a, b) => area(b) - area(a));
    return figure && sideOf(figure) >= 6 ? inkOf(plane, figure) : undefined;
  });
}

const { drills, concepts } = gather();
const shuffled = drills.map((drill) => ({ drill, at: random.between(0, 1) })).sort((a, b) => a.at - b.at);
const crops: (Drill & { ink: Uint8Array })[] = [];
while (shuffled.length > 0) {
  const sheet = shuffled.splice(0, COLUMNS * 10).map(({ drill }) => drill);
  (await cut(sheet)).forEach((ink, i) => ink && crops.push({ ...sheet[i], ink }));
}
const phrases = [...new Set(concepts.flatMap((concept) => concept.phrases))];
const encode = encoderOf(await readFolder(readerOf(modelFolder()), { roles: ['text'] }));
const out = cachePath('icons/drills');
await writeTables(out, {
  inks: crops.map(({ ink }) => ink),
  meanings: (await encode(phrases)).map(({ vector }) => vector),
});
const index = {
  kinds: crops.map(({ kind }) => FIGURE_KINDS.indexOf(kind)),
  concepts: crops.map(({ concept }) => concept),
  weights: concepts.map(({ weight }) => weight),
  phrasesOf: concepts.map((concept) => concept.phrases.map((phrase) => phrases.indexOf(phrase))),
  phrases,
};
await writeFile(`${out}/index.json`, JSON.stringify(index));
console.log(`${crops.length} crops of ${concepts.length} things, and ${phrases.length} phrases, in ${out}`);
