import { boundsOf, difference, luma, type Plane } from '../pixels/plane.js';
import { grow, intersect } from '../pixels/rect.js';
import { resample } from '../pixels/resample.js';
import type { Rect } from '../types.js';
import { sideOf, sidesOf } from './figures.js';

export const INK_SIZE = 24;
/** What the icon network takes a crop for. */
export const FIGURE_KINDS = ['icon', 'picture', 'text'] as const;

function paperOf(plane: Plane, figure: Rect): number {
  const around = sidesOf(plane, grow(figure, 2)).sort((a, b) => luma(a) - luma(b));
  return around[around.length >> 1];
}

/** A figure alone, in the middle of a square of its own background that is `room` times as wide. */
export function cropOf(plane: Plane, figure: Rect, size: number, room: number): Plane {
  const side = Math.ceil(sideOf(figure) * room) + 2;
  const { x, y, width, height } = intersect(grow(figure, 1), boundsOf(plane));
  const square = { pixels: new Int32Array(side * side).fill(paperOf(plane, figure)), width: side, height: side };
  const corner = ((side - height) >> 1) * side + ((side - width) >> 1);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * plane.width + x;
    square.pixels.set(plane.pixels.subarray(start, start + width), corner + row * side);
  }
  return resample(square, boundsOf(square), size, size);
}

/** How far each pixel is from the background, up to 255: the same in any theme and colour. */
export function inkOf(plane: Plane, figure: Rect): Uint8Array {
  const paper = paperOf(plane, figure);
  const ink = cropOf(plane, figure, INK_SIZE, 1).pixels.map((pixel) => difference(pixel, paper));
  const strongest = Math.max(...ink, 1);
  return Uint8Array.from(ink, (value) => (255 * value) / strongest);
}
