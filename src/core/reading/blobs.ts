import { Components } from '../pixels/components.js';
import { luma, type Plane } from '../pixels/plane.js';
import { area, bottom, encloses, grow, right } from '../pixels/rect.js';
import type { Rect } from '../types.js';

const LEAST_CONTRAST = 20;
/** A JPEG rings round strong edges, within blocks of this size and below this share of their contrast. */
const BLOCK = 8;
const RINGING = 0.3;
/** An edge that runs level for longer is an underline or the top of a box. */
const LEAST_RULE = 40;
const RIM = 3;
const HIGH_BITS = 0xf8f8f8;
export const MOST_HEIGHT = 80;

/** Some connected ink: a stroke, a letter, a few letters, an icon. */
export interface Blob extends Rect {
  contrast: number;
}

interface Edges {
  /** How much each pixel differs from the one to its left or the one above. */
  contrasts: Uint8Array;
  /** `size` counts the pixels of its edges. */
  outlines: (Blob & { size: number })[];
  /** For each row, the starts and ends of its rules, in turn. */
  rules: number[][];
}

/** One row of JPEG blocks. */
interface Band {
  /** Where its edges are, row after row, so that only they are looked at twice. */
  columns: Int32Array;
  count: number;
  /** The contrast of each block's strongest edge. */
  strongest: Uint8Array;
}

/** The ink in a part of the plane, without rules and the frames of buttons and fields. */
export function findBlobs(plane: Plane, within: Rect): Blob[] {
  const edges = findEdges(plane, within);
  return edges.outlines
    .filter((box, i) => !isSideOfBox(box, edges.rules) && !isFrame(i, edges, within.width))
    .map((box) => ({
      x: box.x + within.x,
      y: box.y + within.y,
      // The last marks of an outline lie just past its ink.
      width: Math.max(box.width - 1, 1),
      height: Math.max(box.height - 1, 1),
      contrast: box.contrast,
    }));
}

function findEdges(plane: Plane, within: Rect): Edges {
  const { width, height } = within;
  const contrasts = new Uint8Array(width * height);
  const rules: Edges['rules'] = [];
  const components = new Components(1, 1);
  const band: Band = {
    columns: new Int32Array(BLOCK * width),
    count: 0,
    strongest: new Uint8Array(Math.ceil(plane.width / BLOCK)),
  };
  const { columns, strongest } = band;
  const ends = new Int32Array(BLOCK);
  for (let top = 0; top < height;) {
    const rows = Math.min(BLOCK - ((within.y + top) % BLOCK), height - top);
    strongest.fill(0);
    band.count = 0;
    for (let row = 0, y = top; row < rows; row++, y++) {
      rules[y] = scanRow(plane, within, y, contrasts.subarray(y * width, (y + 1) * width), band);
      ends[row] = band.count;
    }
    for (let row = 0, i = 0; row < rows; row++, top++) {
      for (; i < ends[row]; i++) {
        const x = columns[i];
        if (contrasts[top * width + x] > RINGING * strongest[(within.x + x) >> 3]) components.mark(x);
      }
      components.endRow();
    }
  }
  const outlines = components
    .boxes()
    .filter((box) => box.height <= MOST_HEIGHT && box.size > 2)
    .map(({ x, y, width: across, height: down, size }) => ({ x, y, width: across, height: down, size, contrast: 0 }));
  for (const outline of outlines) outline.contrast = strongestOnRim(outline, contrasts, width);
  return { contrasts, outlines, rules };
}

/** Notes a row's edges in `contrasts` and in the band, and gives its rules. */
function scanRow(
  { pixels, width: stride }: Plane,
  within: Rect,
  y: number,
  contrasts: Uint8Array,
  band: Band,
): number[] {
  const { x: left, width } = within;
  const { columns, strongest } = band;
  const first = (within.y + y) * stride + left;
  const up = y > 0 ? stride : 0;
  const rules: number[] = [];
  let count = band.count;
  let previous = pixels[first];
  let previousLuma = luma(previous);
  let ruleStart = 0;
  let ruleEnd = 0;
  let ruleSide = 0;
  for (let i = first, end = first + width; (i = pastPlain(pixels, i, end, up, previous)) < end; i++) {
    const x = i - first;
    const pixel = pixels[i];
    const value = luma(pixel);
    const down = value - luma(pixels[i - up]);
    const contrast = Math.max(Math.abs(value - previousLuma), Math.abs(down));
    previous = pixel;
    previousLuma = value;
    if (2 * contrast < LEAST_CONTRAST) continue;
    if (2 * Math.abs(down) >= LEAST_CONTRAST) {
      if (x !== ruleEnd || down * ruleSide <= 0) {
        if (ruleEnd - ruleStart >= LEAST_RULE) rules.push(ruleStart, ruleEnd);
        ruleStart = x;
        ruleSide = down;
      }
      ruleEnd = x + 1;
    }
    if (contrast < LEAST_CONTRAST) continue;
    contrasts[x] = contrast;
    columns[count++] = x;
    if (contrast > strongest[(left + x) >> 3]) strongest[(left + x) >> 3] = contrast;
  }
  if (ruleEnd - ruleStart >= LEAST_RULE) rules.push(ruleStart, ruleEnd);
  for (let i = 0; i < rules.length; i += 2) contrasts.fill(0, rules[i], rules[i + 1]);
  band.count = count;
  return rules;
}

/** The next pixel that is not of about this colour, or has another above it. Most of a screen is passed here. */
function pastPlain(pixels: Int32Array, start: number, end: number, up: number, colour: number): number {
  let i = start;
  for (; i + 1 < end; i += 2) {
    const here = (pixels[i] ^ colour) | (pixels[i + 1] ^ colour);
    if ((here | (pixels[i - up] ^ colour) | (pixels[i + 1 - up] ^ colour)) & HIGH_BITS) break;
  }
  return i < end && ((pixels[i] ^ colour) | (pixels[i - up] ^ colour)) & HIGH_BITS ? i : i + 1;
}

/** What is left of a box once its rules are gone: something upright that joins two of them. */
function isSideOfBox(box: Rect, rules: Edges['rules']): boolean {
  const meetsRule = (y: number): boolean =>
    [y - 1, y, y + 1].some((row) =>
      rules[row]?.some((start, i, all) => i % 2 === 0 && start <= right(box) + 1 && all[i + 1] >= box.x - 1),
    );
  return box.height >= 12 && box.width <= 0.6 * box.height && meetsRule(box.y) && meetsRule(bottom(box) - 1);
}

/**
 * A border that rules did not account for, being short, round or dotted. Unlike an O or a 国, it is paler than the
 * letters in it, or else is wide, with a straight top and bottom. Outlines come from top to bottom.
 */
function isFrame(index: number, { outlines, contrasts }: Edges, stride: number): boolean {
  const box = outlines[index];
  if (box.height < 13 || box.size > 0.5 * area(box)) return false;
  const inside = grow(box, -1);
  let innerContrast = 0;
  for (let i = index + 1; i < outlines.length && outlines[i].y < bottom(box) - 7; i++) {
    const other = outlines[i];
    if (other.height >= 7 && encloses(inside, other)) innerContrast = Math.max(innerContrast, other.contrast);
  }
  if (innerContrast === 0) return false;
  if (innerContrast > 1.6 * box.contrast || box.size < 0.08 * area(box)) return true;
  const corner = Math.ceil(Math.min(0.3 * box.width, box.height / 2));
  for (let x = box.x + corner; x < right(box) - corner; x++) {
    const hasEdge = (y: number): boolean => contrasts[y * stride + x] + contrasts[(y + 1) * stride + x] > 0;
    if (!hasEdge(box.y) || !hasEdge(bottom(box) - 2)) return false;
  }
  return box.width >= 1.15 * box.height && box.size <= 6 * (box.width + box.height);
}

/** An outline touches its box on every side, and what lies further in may be another's. */
function strongestOnRim(box: Rect, contrasts: Uint8Array, stride: number): number {
  let strongest = 0;
  for (let row = 0; row < box.height; row++) {
    const isWhole = row < RIM || row >= box.height - RIM || box.width <= 2 * RIM;
    for (let x = 0, start = (box.y + row) * stride + box.x; x < box.width; x++) {
      if (x === RIM && !isWhole) x = box.width - RIM;
      if (contrasts[start + x] > strongest) strongest = contrasts[start + x];
    }
  }
  return strongest;
}
