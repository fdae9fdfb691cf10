import { pixelsOf } from '../pixels/plane.js';
import type { Frame, Rect } from '../types.js';

const CELL = 16;
/** Above the noise of a video stream, below the faintest change that a page makes on purpose. */
const LEAST_DIFFERENCE = 12;

/** For each cell in which two frames of one size differ, the tight box round its changed pixels. */
export function changedRects(first: Frame, second: Frame): Rect[] {
  const rects: Rect[] = [];
  const [a, b] = [pixelsOf(first), pixelsOf(second)];
  for (let top = 0; top < first.height; top += CELL) {
    // Most of a frame is as it was, and whole pixels compare several times faster than their channels.
    const end = Math.min(top + CELL, first.height) * first.width;
    let i = top * first.width;
    while (i < end && a[i] === b[i]) i++;
    for (let left = 0; i < end && left < first.width; left += CELL) {
      const rect = changeInCell(first, second, left, top);
      if (rect) rects.push(rect);
    }
  }
  return rects;
}

function changeInCell(first: Frame, second: Frame, left: number, top: number): Rect | undefined {
  const a = first.data;
  const b = second.data;
  const right = Math.min(left + CELL, first.width);
  const bottom = Math.min(top + CELL, first.height);
  let minX = right;
  let maxX = -1;
  let minY = -1;
  let maxY = -1;
  for (let y = top; y < bottom; y++) {
    for (let x = left, i = (y * first.width + left) * 4; x < right; x++, i += 4) {
      if (a[i] === b[i] && a[i + 1] === b[i + 1] && a[i + 2] === b[i + 2]) continue;
      const difference = Math.max(Math.abs(a[i] - b[i]), Math.abs(a[i + 1] - b[i + 1]), Math.abs(a[i + 2] - b[i + 2]));
      if (difference < LEAST_DIFFERENCE) continue;
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (minY < 0) minY = y;
      maxY = y;
    }
  }
  return maxX < 0 ? undefined : { x: minX, y: minY, width: maxX - minX + 1, height: maxY - minY + 1 };
}

/** A copy of `base` with `rects` taken from `source`, which has the same size. */
export function patchFrame(base: Frame, source: Frame, rects: readonly Rect[]): Frame {
  const { width, height } = base;
  const data = new Uint8ClampedArray(base.data);
  for (const rect of rects) {
    const left = Math.max(0, Math.floor(rect.x));
    const right = Math.min(width, Math.ceil(rect.x + rect.width));
    const bottom = Math.min(height, Math.ceil(rect.y + rect.height));
    if (right <= left) continue;
    for (let y = Math.max(0, Math.floor(rect.y)); y < bottom; y++) {
      data.set(source.data.subarray((y * width + left) * 4, (y * width + right) * 4), (y * width + left) * 4);
    }
  }
  return { data, width, height };
}
