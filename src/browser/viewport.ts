import type { Rect } from '../core/types.js';

/** What an element covers, or the whole viewport with its scroll bars, in CSS pixels of the viewport. */
export function areaOf(element?: Element): Rect {
  if (!element) return { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}
