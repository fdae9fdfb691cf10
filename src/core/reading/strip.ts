import { luma, type Plane } from '../pixels/plane.js';
import { grow } from '../pixels/rect.js';
import { resample } from '../pixels/resample.js';
import type { Point, Rect } from '../types.js';

export const STRIP_HEIGHT = 16;
/** Strip pixels for each column of the line network, which answers two frames a column. */
export const COLUMN_WIDTH = 4;
export const FRAME_WIDTH = 2;
export const GLYPH_SIZE = 24;
const MARGIN = 0.08;
/** Widens letters, so that the thinnest gets two frames. */
const STRETCH = 1.35;
const GLYPH_EMS = 1.14;

/** A line of text at the reader's height. */
export interface Strip {
  ink: Uint8Array;
  width: number;
  /** The part of the picture that it shows. */
  source: Rect;
}

/** The middle of a CJK character, and the size of its font. */
export interface GlyphPlace extends Point {
  em: number;
}

const padded = (line: Rect): Rect => grow(line, line.height * MARGIN * 2, line.height * MARGIN);

function stripWidth(line: Rect): number {
  const { width, height } = padded(line);
  return Math.ceil((STRETCH * STRIP_HEIGHT * width) / height / COLUMN_WIDTH) * COLUMN_WIDTH;
}

export function cutStrip(plane: Plane, line: Rect): Strip {
  const [source, width] = [padded(line), stripWidth(line)];
  return { ink: inkOf(resample(plane, source, width, STRIP_HEIGHT)), width, source };
}

export function cutGlyph(plane: Plane, { x, y, em }: GlyphPlace): Uint8Array {
  return inkOf(resample(plane, grow({ x, y, width: 0, height: 0 }, (em * GLYPH_EMS) / 2), GLYPH_SIZE, GLYPH_SIZE));
}

/** From 0 for paper to 255 for the strongest ink, whatever their colours. The top and bottom rows tell the paper. */
function inkOf({ pixels, width }: Plane): Uint8Array {
  const ink = new Uint8Array(pixels.length);
  let [total, darkest, lightest] = [0, 255, 0];
  for (let i = 0; i < ink.length; i++) {
    const value = (ink[i] = luma(pixels[i]));
    total += value;
    if (value < darkest) darkest = value;
    if (value > lightest) lightest = value;
  }
  const rim = new Int32Array(256);
  for (let x = 0; x < width; x++) {
    rim[ink[x]]++;
    rim[ink[ink.length - 1 - x]]++;
  }
  // An underline may fill half of the rim, so the paper is taken from the side of it that is far from the ink.
  const [low, high] = [ranked(rim, Math.floor(0.6 * width)), ranked(rim, Math.floor(1.4 * width))];
  const isLight = isLightOnDark(ink, total / ink.length, low, high);
  const strongest = Math.max(isLight ? lightest - low : high - darkest, 1);
  const levels = new Uint8Array(256);
  for (let value = darkest; value <= lightest; value++)
    levels[value] = (255 * Math.max(isLight ? value - low : high - value, 0)) / strongest;
  for (let i = 0; i < ink.length; i++) ink[i] = levels[ink[i]];
  return ink;
}

/** The value at a rank, from how often each value occurs. */
function ranked(counts: Int32Array, rank: number): number {
  return counts.findIndex((count) => (rank -= count) < 0);
}

function isLightOnDark(lumas: Uint8Array, mean: number, low: number, high: number): boolean {
  if (mean > high || mean < low) return mean > high;
  // The rim is of two colours. Ink is then the rarer extreme.
  let skew = 0;
  for (let i = 0; i < lumas.length; i++) skew += (lumas[i] - mean) * (lumas[i] - mean) * (lumas[i] - mean);
  return skew > 0;
}
