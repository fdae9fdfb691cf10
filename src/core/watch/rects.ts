import type { Action, Point, Rect } from '../types.js';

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

export function grow({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function scale({ x, y, width, height }: Rect, by: Point): Rect {
  return { x: x * by.x, y: y * by.y, width: width * by.x, height: height * by.y };
}

export function union(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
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
