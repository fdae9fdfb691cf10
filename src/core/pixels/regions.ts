import type { Rect } from '../types.js';
import { BLOCK, type BlockChanges } from './changes.js';
import { Components } from './components.js';
import type { Pair } from './pair.js';
import { boundsOf, difference } from './plane.js';
import { bottom, intersect, right, scaleRect } from './rect.js';

/** Blocks this far apart still belong together: a word gap, but not the next control. */
const REACH = 2;
const VISIBLE_DIFFERENCE = 10;

export interface ChangedRegion extends Rect {
  blocks: number;
}

/** Connected blocks of one kind. */
export function findRegions({ cols, rows, kinds }: BlockChanges, kind: number): ChangedRegion[] {
  const components = new Components(REACH, REACH);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) if (kinds[row * cols + col] === kind) components.mark(col);
    components.endRow();
  }
  return components.boxes().map((box) => ({ ...scaleRect(box, BLOCK), blocks: box.size }));
}

/** Moves each side in from the block grid to the first pixel that differs. */
export function tighten({ before, after }: Pair, region: Rect): Rect {
  const rect = intersect(region, boundsOf(after));
  const quiet = (x: number, y: number, count: number, stride: number): boolean => {
    for (let n = 0, i = y * after.width + x; n < count; n++, i += stride) {
      if (difference(before.pixels[i], after.pixels[i]) > VISIBLE_DIFFERENCE) return false;
    }
    return true;
  };
  const inset = (isQuiet: (by: number) => boolean): number => {
    for (let by = 0; by < BLOCK; by++) if (!isQuiet(by)) return by;
    return 0;
  };
  const top = inset((by) => by >= rect.height || quiet(rect.x, rect.y + by, rect.width, 1));
  const low = inset((by) => by >= rect.height || quiet(rect.x, bottom(rect) - 1 - by, rect.width, 1));
  const left = inset((by) => by >= rect.width || quiet(rect.x + by, rect.y, rect.height, after.width));
  const far = inset((by) => by >= rect.width || quiet(right(rect) - 1 - by, rect.y, rect.height, after.width));
  return { x: rect.x + left, y: rect.y + top, width: rect.width - left - far, height: rect.height - top - low };
}
