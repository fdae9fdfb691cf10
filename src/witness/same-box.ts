import type { Rect } from '../core/types.js';

const ROUNDING = 1.5;

/** A driver and the probe cannot hand each other an element, so they name it by its box. */
export function isSameBox(a: Rect, b: Rect): boolean {
  return (['x', 'y', 'width', 'height'] as const).every((side) => Math.abs(a[side] - b[side]) <= ROUNDING);
}
