import { likelyClasses, type Chance } from '../core/reading/chances.js';
import { decodeLine, FRAME_NUMBERS, placeIn, type Letter } from '../core/reading/decode.js';
import { GlyphTable, type GlyphCounts } from '../core/reading/glyphs.js';
import type { ReadCrops, Reading } from '../core/reading/reader.js';
import { Spelling } from '../core/reading/spelling.js';
import { cutGlyph, cutStrip, FRAME_WIDTH, GLYPH_SIZE, STRIP_HEIGHT, type Strip } from '../core/reading/strip.js';
import type { Convolutions } from './encoders/convolutions.js';
import { IN_THIS_THREAD } from './encoders/encoders.js';
import { remembering } from './remembering.js';

/** As far as the line network sees to either side of a letter, so that a line reads the same beside any other. */
const GAP = 32;
/** Bound the memory of one run. */
const MOST_WIDTH = 4096;
const MOST_GLYPHS = 64;
/** An app's menus and headings are in step after step, to the pixel. */
const REMEMBERED = { lines: 512, glyphs: 2048 };

const keyOfInk = ({ ink }: { ink: Uint8Array }): string =>
  Reflect.apply(String.fromCharCode, null, new Uint16Array(ink.buffer));

export interface ReaderParts {
  /** The graph that reads Latin and Cyrillic, and places CJK characters. */
  lines: Uint8Array;
  /** The graph that names CJK characters. It is opened when the first is met. */
  glyphs: Uint8Array;
  /** Which letters and characters follow which, as JSON. */
  table: Uint8Array;
}

export function readWith(parts: ReaderParts, { convolutions } = IN_THIS_THREAD): ReadCrops {
  const { spelling, glyphTable } = openTables(parts.table);
  const lineNetwork = convolutions(parts.lines);
  let glyphNetwork: Convolutions | undefined;
  const lettersOf = remembering(REMEMBERED.lines, keyOfInk, (strips: Strip[]) =>
    readLines(lineNetwork, strips, spelling),
  );
  const chancesOf = remembering(REMEMBERED.glyphs, keyOfInk, (glyphs) =>
    readGlyphs((glyphNetwork ??= convolutions(parts.glyphs)), glyphs),
  );
  return async (crops) => {
    const strips = crops.map(({ plane, box }) => cutStrip(plane, box));
    const lines = await lettersOf(strips);
    const inks = lines.flatMap((letters, i) =>
      letters.flatMap(({ place }) =>
        place ? { ink: cutGlyph(crops[i].plane, placeIn(strips[i].source, place)) } : [],
      ),
    );
    if (inks.length === 0) return lines.map(toReading);
    const chances = await chancesOf(inks);
    return lines.map((letters) =>
      toReading(
        runsOf(letters).flatMap((run) => (run[0].place ? glyphTable.name(chances.splice(0, run.length)) : run)),
      ),
    );
  };
}

function openTables(bytes: Uint8Array): { spelling: Spelling; glyphTable: GlyphTable } {
  const { spelling, glyphs } = JSON.parse(new TextDecoder().decode(bytes)) as {
    spelling: string[];
    glyphs: GlyphCounts;
  };
  return { spelling: new Spelling(spelling), glyphTable: new GlyphTable(glyphs) };
}

/** Reads many lines in one run, laid side by side. */
async function readLines(network: Convolutions, all: Strip[], spelling: Spelling): Promise<Letter[][]> {
  const waiting = [...all];
  const lines: Letter[][] = [];
  while (waiting.length > 0) {
    const starts: number[] = [];
    let width = GAP;
    for (let i = 0; i < waiting.length && width < MOST_WIDTH; i++) {
      starts.push(width);
      width += waiting[i].width + GAP;
    }
    const strips = waiting.splice(0, starts.length);
    const ink = new Uint8Array(STRIP_HEIGHT * width);
    strips.forEach((strip, i) => {
      for (let row = 0; row < STRIP_HEIGHT; row++) {
        ink.set(strip.ink.subarray(row * strip.width, (row + 1) * strip.width), row * width + starts[i]);
      }
    });
    const frames = await network(ink, 1, STRIP_HEIGHT);
    const at = (x: number): number => (x / FRAME_WIDTH) * FRAME_NUMBERS;
    lines.push(
      ...strips.map((strip, i) => decodeLine(frames.subarray(at(starts[i]), at(starts[i] + strip.width)), spelling)),
    );
  }
  return lines;
}

async function readGlyphs(network: Convolutions, inks: { ink: Uint8Array }[]): Promise<Chance[][]> {
  const rows: Chance[][] = [];
  while (rows.length < inks.length) {
    const some = inks.slice(rows.length, rows.length + MOST_GLYPHS);
    const count = some.length;
    const ink = new Uint8Array(count * GLYPH_SIZE ** 2);
    some.forEach((glyph, i) => ink.set(glyph.ink, i * glyph.ink.length));
    const logits = await network(ink, count, GLYPH_SIZE);
    const classes = logits.length / count;
    rows.push(...some.map((_, i) => likelyClasses(logits, i * classes, classes)));
  }
  return rows;
}

/** Stretches of CJK characters, and the stretches between them. */
function runsOf(letters: Letter[]): Letter[][] {
  const runs: Letter[][] = [];
  letters.forEach((letter, i) => {
    if (i === 0 || !letter.place !== !letters[i - 1].place) runs.push([]);
    runs.at(-1)!.push(letter);
  });
  return runs;
}

/** Its confidence is the mean probability of its characters. */
function toReading(letters: Letter[]): Reading {
  const inked = letters.filter(({ text }) => text.trim() !== '');
  const text = letters.map(({ text }) => text).join('');
  return {
    text: text.replace(/ +/g, ' ').trim(),
    confidence: inked.reduce((sum, { probability }) => sum + probability, 0) / Math.max(inked.length, 1),
  };
}
