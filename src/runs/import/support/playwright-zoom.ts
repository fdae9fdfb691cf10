import { isRecord } from '../../../core/input.js';
import type { Point, Rect } from '../../../core/types.js';

/** How wide a phone lays out a page that has no viewport tag. */
const DESKTOP_WIDTH = 980;
/** Chromium lays boxes out in 64ths of a pixel. */
const LAYOUT_UNITS = 64;

/**
 * The `initial-scale` of a DOM snapshot's viewport tag. A node is `[name, attributes, ...children]`, or a reference
 * `[[…]]` to what an earlier snapshot holds.
 */
export function initialScaleOf(html: unknown, earlier: number | undefined): number | undefined {
  const childrenOf = (node: unknown): unknown[][] => (Array.isArray(node) ? node.slice(2).filter(Array.isArray) : []);
  const parts = childrenOf(html);
  const nodes = [...(Array.isArray(html) ? [html] : []), ...parts, ...parts.flatMap(childrenOf)];
  for (const [name, attributes] of nodes.toReversed()) {
    if (name !== 'META' || !isRecord(attributes) || !/^viewport$/i.test(String(attributes.name))) continue;
    return Number(/initial-scale\s*=\s*([\d.]+)/i.exec(String(attributes.content))?.[1]) || undefined;
  }
  return nodes.some(([name]) => Array.isArray(name)) ? earlier : undefined;
}

/**
 * A phone's zoom without DOM snapshots, if just one of the two usual ones fits. Chromium multiplies a box by the zoom
 * and then by its inverse, in single precision, so the rounding that is left (599.99994 for 600) tells which it was.
 */
export function zoomOfBoxes(viewportWidth: number, seen: { point?: Point; box?: Rect }[]): number | undefined {
  const { fround } = Math;
  const fitting = [1, fround(viewportWidth / DESKTOP_WIDTH)].filter((zoom) => {
    const isReported = (side: number): boolean =>
      side === fround(fround((Math.round(side * LAYOUT_UNITS) / LAYOUT_UNITS) * zoom) * fround(1 / zoom));
    return seen.every(({ point, box }) => {
      const sides = box ? [box.x, box.y, box.x + box.width, box.y + box.height] : [];
      return sides.every(isReported) && (point?.x ?? 0) * zoom <= viewportWidth;
    });
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
