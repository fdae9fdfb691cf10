import type { Point, Rect } from '../types.js';

export const area = (rect: Rect): number => rect.width * rect.height;
export const right = (rect: Rect): number => rect.x + rect.width;
export const bottom = (rect: Rect): number => rect.y + rect.height;
export const centre = (rect: Rect): Point => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });

export function around(point: Point, width: number, height: number): Rect {
  return { x: Math.round(point.x - width / 2), y: Math.round(point.y - height / 2), width, height };
}

export function grow(rect: Rect, byX: number, byY = byX): Rect {
  return { x: rect.x - byX, y: rect.y - byY, width: rect.width + 2 * byX, height: rect.height + 2 * byY };
}

export function scaleRect(rect: Rect, byX: number, byY = byX): Rect {
  return { x: rect.x * byX, y: rect.y * byY, width: rect.width * byX, height: rect.height * byY };
}

/** Has no area when the two do not meet. */
export function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(0, Math.min(right(a), right(b)) - x),
    height: Math.max(0, Math.min(bottom(a), bottom(b)) - y),
  };
}

export function union(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return { x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y };
}

/** The share of `rect` that lies inside `other`. */
export function shareInside(rect: Rect, other: Rect): number {
  return area(intersect(rect, other)) / Math.max(area(rect), 1);
}

/** From the point to the rectangle's nearest edge; zero inside it. */
export function offsetTo(point: Point, rect: Rect): Point {
  return {
    x: Math.max(rect.x - point.x, 0) + Math.min(right(rect) - point.x, 0),
    y: Math.max(rect.y - point.y, 0) + Math.min(bottom(rect) - point.y, 0),
  };
}

export function distanceTo(point: Point, rect: Rect): number {
  const { x, y } = offsetTo(point, rect);
  return Math.hypot(x, y);
}
