import { Components } from '../../core/pixels/components.js';
import { boundsOf, green, luma, type Plane } from '../../core/pixels/plane.js';
import { bottom, intersect, right, union } from '../../core/pixels/rect.js';
import type { Rect } from '../../core/types.js';

const STROKE_CONTRAST = 24;
const GAP_IN_WORD = 3;
const LEAST_BORDER = 22;
const BORDER_WOBBLE = 20;
const LEAST_HEIGHT = 5;
const MOST_HEIGHT = 64;

/** Boxes round whatever looks like a line of text. Icons pass too; the reader says nothing for them. */
export function findLines(plane: Plane, within: Rect): Rect[] {
  const blobs = findBlobs(plane, intersect(within, boundsOf(plane))).filter(
    ({ width, height }) => height >= 3 && height <= MOST_HEIGHT && !(height > 17 && width * 2.5 < height),
  );
  return joinIntoLines(blobs).filter(({ width, height }) => height >= LEAST_HEIGHT && width >= 4);
}

/** Connected upright strokes. Looking only sideways leaves out underlines and the tops of boxes. */
function findBlobs({ pixels, width }: Plane, within: Rect): Rect[] {
  const components = new Components(GAP_IN_WORD, 1);
  const end = right(within);
  for (let y = within.y; y < bottom(within) && within.width > 0; y++) {
    let previous = pixels[y * width + within.x];
    let previousLuma = luma(previous);
    for (let x = within.x + 1, i = y * width + x; x < end; x++, i++) {
      if (pixels[i] === previous) continue;
      previous = pixels[i];
      const value = luma(previous);
      if (Math.abs(value - previousLuma) >= STROKE_CONTRAST && !onBorder(pixels, i, width)) components.mark(x);
      previousLuma = value;
    }
    components.endRow();
  }
  // The last mark of a stroke lies just past its ink.
  return components
    .boxes()
    .map((box) => ({ x: box.x, y: box.y + within.y, width: Math.max(box.width - 1, 1), height: box.height }));
}

/** Whether an edge runs straight on for longer than a letter is high, as the side of a field or a button does. */
function onBorder(pixels: Int32Array, at: number, width: number): boolean {
  const inside = green(pixels[at]);
  const outside = green(pixels[at - 1]);
  let length = 1;
  for (let step = -width; step <= width; step += 2 * width) {
    for (let i = at + step; i > 0 && i < pixels.length; i += step) {
      if (Math.abs(green(pixels[i]) - inside) + Math.abs(green(pixels[i - 1]) - outside) > BORDER_WOBBLE) break;
      if (++length === LEAST_BORDER) return true;
    }
  }
  return false;
}

function joinIntoLines(blobs: Rect[]): Rect[] {
  const finished: Rect[] = [];
  const open: Rect[] = [];
  for (const blob of blobs.sort((a, b) => a.x - b.x)) {
    for (let i = open.length - 1; i >= 0; i--) {
      if (blob.x - right(open[i]) > open[i].height + 2) finished.push(...open.splice(i, 1));
    }
    const index = open.findIndex((line) => continues(line, blob));
    if (index < 0) open.push(blob);
    else open[index] = union(open[index], blob);
  }
  return [...finished, ...open];
}

function continues(line: Rect, blob: Rect): boolean {
  const shared = Math.min(bottom(line), bottom(blob)) - Math.max(line.y, blob.y);
  const shorter = Math.min(line.height, blob.height);
  if (shared < 0.6 * shorter) return false;
  const gap = blob.x - right(line);
  const taller = Math.max(line.height, blob.height);
  return gap <= 0.7 * taller + 2 && (taller <= 1.8 * shorter || (gap <= 0.25 * line.height && shorter <= 5));
}
