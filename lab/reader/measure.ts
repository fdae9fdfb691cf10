// Measures the line finder and the reader on the screens that record.ts took.
// Usage: measure.ts validation|test [FOLDER OF THE READER'S FILES] [--mistakes]
import { readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { boundsOf, toPlane, type Plane } from '../../src/core/pixels/plane.js';
import { distanceTo } from '../../src/core/pixels/rect.js';
import { isWide } from '../../src/core/reading/alphabet.js';
import { findLines } from '../../src/core/reading/lines.js';
import { toWords } from '../../src/core/text/words.js';
import type { Rect } from '../../src/core/types.js';
import { degrade } from '../support/degrade.js';
import { cachePath } from '../support/paths.js';
import type { NamedLine } from './named-lines.js';
import { openReader } from './open.js';

const LEAST_SIZE = 11;
/** In ems. A higher box holds more than one line. */
const MOST_BOX_HEIGHT = 1.75;
const FORMATS = { PNG: undefined, 'JPEG 70': 70 };

interface Screen {
  picture: string;
  locale: string;
  lines: NamedLine[];
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { mistakes: { type: 'boolean' } } });
const [split, model = 'public/models'] = positionals;
const folder = cachePath(`reader/screens/${split}`);
const screens = readdirSync(folder)
  .filter((file) => file.endsWith('.json'))
  .flatMap((file) => JSON.parse(readFileSync(`${folder}/${file}`, 'utf8')) as Screen[]);
const read = openReader(model);

const spelt = (letters: NamedLine['letters']): string => toWords(letters.map(([letter]) => letter).join('')).joined;
const holds = (box: Rect, [, x, y]: NamedLine['letters'][number]): boolean => distanceTo({ x, y }, box) <= 1.5;

function scriptOf(text: string, locale: string): string {
  if ([...text].some(isWide))
    return { zh: `Chinese (${locale})`, ja: 'Japanese', ko: 'Korean' }[locale.slice(0, 2)] ?? 'Other';
  if (/\p{sc=Cyrillic}/u.test(text)) return 'Cyrillic';
  return /[^\p{sc=Latin}\p{N}]/u.test(text) ? 'Other' : 'Latin';
}

/** For each line not met before: whether one box holds all of it, and whether all in that box is read exactly. */
async function judge({ picture, locale, lines }: Screen, plane: Plane, met: Set<string>) {
  const boxes = findLines(plane, boundsOf(plane));
  const letters = lines.flatMap((line) => line.letters);
  const fresh = lines.filter((line) => {
    const key = `${picture.split('.')[0]} ${spelt(line.letters)}`;
    return line.size >= LEAST_SIZE && !met.has(key) && met.add(key);
  });
  const homes = fresh.map((line) =>
    boxes.find(
      (box) => box.height <= MOST_BOX_HEIGHT * line.size && line.letters.every((letter) => holds(box, letter)),
    ),
  );
  const found = [...new Set(homes)].filter((box) => box !== undefined);
  const readings = await read(found.map((box) => ({ plane, box })));
  return fresh.flatMap((line, i) => {
    const box = homes[i];
    if (box && letters.some((letter) => letter[0] === '' && holds(box, letter))) return [];
    const truth = spelt(
      box ? letters.filter((letter) => holds(box, letter)).sort((a, b) => a[1] - b[1]) : line.letters,
    );
    const reading = box && readings[found.indexOf(box)].text;
    const isExact = reading !== undefined && toWords(reading).joined === truth;
    const place = line.letters[0].slice(1).map(Number).map(Math.round).join();
    if (values.mistakes && !isExact) console.log(picture, place, line.size, box?.height, truth, '→', reading);
    return { script: scriptOf(spelt(line.letters), locale), isFound: box !== undefined, isExact };
  });
}

const rows = [];
for (const [format, jpegQuality] of Object.entries(FORMATS)) {
  const met = new Set<string>();
  const results: Awaited<ReturnType<typeof judge>> = [];
  for (const screen of screens) {
    const plane = toPlane(await degrade(readFileSync(`${folder}/${screen.picture}`), { scale: 1, jpegQuality }));
    results.push(...(await judge(screen, plane, met)));
  }
  for (const script of [...new Set(results.map(({ script }) => script))].sort()) {
    const own = results.filter((result) => result.script === script);
    const [found, exact] = [own.filter(({ isFound }) => isFound).length, own.filter(({ isExact }) => isExact).length];
    const percent = (part: number, whole: number): number => Math.round((1000 * part) / whole) / 10;
    const shares = { 'found %': percent(found, own.length), 'exact % of found': percent(exact, found) };
    rows.push({ format, script, lines: own.length, ...shares, 'exact % of all': percent(exact, own.length) });
  }
}
console.table(rows);
