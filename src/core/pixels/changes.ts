import { withWorkspace } from '../simd/workspace.js';
import type { Point, Rect } from '../types.js';
import type { Pair } from './pair.js';
import { estimateShift, isShifted } from './shift.js';

export const BLOCK = 8;
/** A block is the same, holds fresh content, or holds content that only moved. */
export const [SAME, FRESH, MOVED] = [0, 1, 2];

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
  const { kinds, ink, newInk } = compareBlocks(pair, cols, rows);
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
  for (let block = 0; block < ink.length; block++) if (ink[block] > TEXTURE) textured.push(block);
  const shift = estimateShift(pair, textured.length, (n) => ({ ...moveTo(textured[n]) }));
  for (let block = 0; shift && block < kinds.length; block++) {
    if (kinds[block] !== FRESH || !isShifted(pair, moveTo(block), shift)) continue;
    kinds[block] = MOVED;
    ink[block] = newInk[block] = 0;
  }
  return { cols, rows, kinds, ink, newInk, shift: shift ?? { x: 0, y: 0 } };
}

/** Every block that differs is fresh. */
function compareBlocks(pair: Pair, cols: number, rows: number): Pick<BlockChanges, 'kinds' | 'ink' | 'newInk'> {
  const { width, height } = pair.after;
  const [kinds, ink, newInk] = Array.from({ length: 3 }, () => new Uint8Array(cols * rows));
  withWorkspace((space) => {
    const band = BLOCK * width;
    const [before, after, out] = [space.reserve(4 * band), space.reserve(4 * band), space.reserve(3 * cols)];
    const [first, second] = [space.view(Int32Array, before, band), space.view(Int32Array, after, band)];
    const found = space.view(Uint8Array, out, 3 * cols);
    for (let row = 0; row < rows; row++) {
      first.set(pair.before.pixels.subarray(row * band, (row + 1) * band));
      second.set(pair.after.pixels.subarray(row * band, (row + 1) * band));
      space.kernels.compareBlocks(before, after, width, Math.min(BLOCK, height - row * BLOCK), out);
      for (let i = 0, block = row * cols; i < found.length; i += 3, block++) {
        if (!found[i]) continue;
        kinds[block] = FRESH;
        ink[block] = found[i + 1];
        newInk[block] = Math.max(0, found[i + 1] - found[i + 2] / 2);
      }
    }
  });
  return { kinds, ink, newInk };
}
