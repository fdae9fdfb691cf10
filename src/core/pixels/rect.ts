import type { Action, Point, Rect } from '../types.js';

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

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function overlapsAny(rect: Rect, others: readonly Rect[]): boolean {
  return others.some((other) => overlaps(rect, other));
}

export function encloses(outer: Rect, inner: Rect): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

export function totalArea(rects: readonly Rect[]): number {
  return rects.reduce((sum, rect) => sum + rect.width * rect.height, 0);
}

/** The bounding boxes of the groups of rectangles that lie within `gap` of each other. */
export function cluster(rects: readonly Rect[], gap: number): Rect[] {
  const clusters: Rect[] = [];
  for (let merged of rects) {
    for (let i = clusters.length - 1; i >= 0; i--) {
      if (!overlaps(grow(merged, gap), clusters[i])) continue;
      merged = union(merged, clusters.splice(i, 1)[0]);
      // The larger box may now reach clusters that were already passed.
      i = clusters.length;
    }
    clusters.push(merged);
  }
  return clusters;
}

/** Where the action was aimed, if it says so. */
export function aimOf({ x, y, box }: Action): Rect | undefined {
  if (box) return { x: box[0], y: box[1], width: box[2], height: box[3] };
  return x === undefined || y === undefined ? undefined : { x, y, width: 1, height: 1 };
}

export function shift<Place extends Point>(place: Place, by: Point): Place {
  return { ...place, x: place.x + by.x, y: place.y + by.y };
}

export const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
