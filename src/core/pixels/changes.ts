import type { Point, Rect } from '../types.js';
import type { Pair } from './pair.js';
import { blue, green, luma, red, type Plane } from './plane.js';
import { estimateShift, isShifted } from './shift.js';

export const BLOCK = 8;
/** A block is the same, holds fresh content, or holds content that only moved. */
export const [SAME, FRESH, MOVED] = [0, 1, 2];

/** Above the noise of a lossy pair. */
const STRONG_DIFFERENCE = 28;
/** A tint shifts a whole block one way, which noise does not. */
const TINT = 4;
const LEAST_STRONG_PIXELS = 2;
const TEXTURE = 48;

export interface BlockChanges {
  cols: number;
  rows: number;
  kinds: Uint8Array;
  /** The contrast of a fresh block, and how much of it is new. */
  ink: Uint8Array;
  newInk: Uint8Array;
  /** How far the moved content went. */
  shift: Point;
}

export function blockRect({ cols }: BlockChanges, block: number): Rect {
  return { x: (block % cols) * BLOCK, y: Math.floor(block / cols) * BLOCK, width: BLOCK, height: BLOCK };
}

function blocksUnder({ cols, rows }: BlockChanges, rect: Rect): Record<`${'first' | 'last'}${'Col' | 'Row'}`, number> {
  return {
    firstCol: Math.max(Math.floor(rect.x / BLOCK), 0),
    firstRow: Math.max(Math.floor(rect.y / BLOCK), 0),
    lastCol: Math.min(Math.ceil((rect.x + rect.width) / BLOCK), cols),
    lastRow: Math.min(Math.ceil((rect.y + rect.height) / BLOCK), rows),
  };
}

/** Calls `visit` with each block that the rectangle touches. */
export function forBlocks(changes: BlockChanges, rect: Rect, visit: (block: number) => void): void {
  const { firstCol, lastCol, firstRow, lastRow } = blocksUnder(changes, rect);
  for (let row = firstRow; row < lastRow; row++) {
    for (let col = firstCol; col < lastCol; col++) visit(row * changes.cols + col);
  }
}

export function shareOfKind(changes: BlockChanges, rect: Rect, kind: number): number {
  const { firstCol, lastCol, firstRow, lastRow } = blocksUnder(changes, rect);
  let found = 0;
  for (let row = firstRow; row < lastRow; row++) {
    for (let col = firstCol; col < lastCol; col++) if (changes.kinds[row * changes.cols + col] === kind) found++;
  }
  return found / Math.max((lastCol - firstCol) * (lastRow - firstRow), 1);
}

export function findChanges(pair: Pair): BlockChanges {
  const { width, height } = pair.after;
  const cols = Math.ceil(width / BLOCK);
  const rows = Math.ceil(height / BLOCK);
  const kinds = touchedBlocks(pair, cols, rows);
  const ink = new Uint8Array(cols * rows);
  const newInk = new Uint8Array(cols * rows);
  // One rectangle serves every block: a new page has thousands.
  const rect = { x: 0, y: 0, width: 0, height: 0 };
  const moveTo = (block: number): Rect => {
    rect.x = (block % cols) * BLOCK;
    rect.y = Math.floor(block / cols) * BLOCK;
    rect.width = Math.min(BLOCK, width - rect.x);
    rect.height = Math.min(BLOCK, height - rect.y);
    return rect;
  };

  const textured: number[] = [];
  for (let block = kinds.indexOf(FRESH); block >= 0; block = kinds.indexOf(FRESH, block + 1)) {
    if (!differs(pair, moveTo(block))) kinds[block] = SAME;
    else if ((ink[block] = contrast(pair.after, rect)) > TEXTURE) textured.push(block);
  }
  const shift = estimateShift(pair, textured.length, (n) => ({ ...moveTo(textured[n]) }));
  for (let block = kinds.indexOf(FRESH); block >= 0; block = kinds.indexOf(FRESH, block + 1)) {
    moveTo(block);
    if (shift && isShifted(pair, rect, shift)) {
      kinds[block] = MOVED;
      ink[block] = 0;
    }
    if (ink[block] > 0) newInk[block] = Math.max(0, ink[block] - contrast(pair.before, rect) / 2);
  }
  return { cols, rows, kinds, ink, newInk, shift: shift ?? { x: 0, y: 0 } };
}

/** Marks as fresh every block in which any pixel differs at all. For most steps this is most of the work. */
function touchedBlocks({ before, after }: Pair, cols: number, rows: number): Uint8Array {
  const kinds = new Uint8Array(cols * rows);
  const { pixels: b, width, height } = after;
  const a = before.pixels;
  const whole = Math.floor(width / BLOCK);
  for (let y = 0; y < height; y++) {
    const first = Math.floor(y / BLOCK) * cols;
    for (let block = first, i = y * width; block < first + whole; block++, i += BLOCK) {
      if (kinds[block] === FRESH) continue;
      const left = (a[i] ^ b[i]) | (a[i + 1] ^ b[i + 1]) | (a[i + 2] ^ b[i + 2]) | (a[i + 3] ^ b[i + 3]);
      const far = (a[i + 4] ^ b[i + 4]) | (a[i + 5] ^ b[i + 5]) | (a[i + 6] ^ b[i + 6]) | (a[i + 7] ^ b[i + 7]);
      if ((left | far) !== 0) kinds[block] = FRESH;
    }
    // A narrow last block is left to the closer look.
    if (whole < cols) kinds[first + whole] = FRESH;
  }
  return kinds;
}

function differs({ before, after }: Pair, { x, y, width, height }: Rect): boolean {
  const a = before.pixels;
  const b = after.pixels;
  let strong = 0;
  let reds = 0;
  let greens = 0;
  let blues = 0;
  for (let row = y; row < y + height; row++) {
    for (let i = row * after.width + x, end = i + width; i < end; i++) {
      if (a[i] === b[i]) continue;
      const r = red(b[i]) - red(a[i]);
      const g = green(b[i]) - green(a[i]);
      const bl = blue(b[i]) - blue(a[i]);
      reds += r;
      greens += g;
      blues += bl;
      if (Math.max(Math.abs(r), Math.abs(g), Math.abs(bl)) > STRONG_DIFFERENCE && ++strong === LEAST_STRONG_PIXELS)
        return true;
    }
  }
  return Math.max(Math.abs(reds), Math.abs(greens), Math.abs(blues)) >= TINT * width * height;
}

function contrast(plane: Plane, { x, y, width, height }: Rect): number {
  let low = 255;
  let high = 0;
  for (let row = 0; row < height; row += 2) {
    const start = (y + row) * plane.width + x;
    for (let col = (row >> 1) & 1; col < width; col += 2) {
      const value = luma(plane.pixels[start + col]);
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return Math.max(high - low, 0);
}
