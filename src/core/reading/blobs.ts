import type { Plane } from '../pixels/plane.js';
import { area, bottom, encloses, grow, right } from '../pixels/rect.js';
import { withWorkspace } from '../simd/workspace.js';
import type { Rect } from '../types.js';
import { findEdges, type Edges } from './edges.js';

const RIM = 3;
export const MOST_HEIGHT = 80;

/** Some connected ink: a stroke, a letter, a few letters, an icon. */
export interface Blob extends Rect {
  contrast: number;
}

type Outline = Blob & { size: number };

/** The ink in a part of the plane, without rules and the frames of buttons and fields. */
export function findBlobs(plane: Plane, within: Rect): Blob[] {
  return withWorkspace((space) => {
    const { boxes, contrasts, rules } = findEdges(space, plane, within);
    const outlines = boxes
      .filter((box) => box.height <= MOST_HEIGHT && box.size > 2)
      .map((box): Outline => {
        const { x, y, width, height, size } = box;
        return { x, y, width, height, size, contrast: strongestOnRim(box, contrasts, within.width) };
      });
    return outlines
      .filter((box, i) => !isSideOfBox(box, rules) && !isFrame(i, outlines, contrasts, within.width))
      .map((box) => ({
        x: box.x + within.x,
        y: box.y + within.y,
        // The last marks of an outline lie just past its ink.
        width: Math.max(box.width - 1, 1),
        height: Math.max(box.height - 1, 1),
        contrast: box.contrast,
      }));
  });
}

/** What is left of a box once its rules are gone: something upright that joins two of them. */
function isSideOfBox(box: Rect, rules: Edges['rules']): boolean {
  const meetsRule = (y: number): boolean =>
    [y - 1, y, y + 1].some((row) =>
      rules[row]?.some((start, i, all) => i % 2 === 0 && start <= right(box) + 1 && all[i + 1] >= box.x - 1),
    );
  return box.height >= 12 && box.width <= 0.6 * box.height && meetsRule(box.y) && meetsRule(bottom(box) - 1);
}

/**
 * A border that rules did not account for, being short, round or dotted. Unlike an O or a 国, it is paler than the
 * letters in it, or else is wide, with a straight top and bottom. Outlines come from top to bottom.
 */
function isFrame(index: number, outlines: Outline[], contrasts: Uint8Array, stride: number): boolean {
  const box = outlines[index];
  if (box.height < 13 || box.size > 0.5 * area(box)) return false;
  const inside = grow(box, -1);
  let innerContrast = 0;
  for (let i = index + 1; i < outlines.length && outlines[i].y < bottom(box) - 7; i++) {
    const other = outlines[i];
    if (other.height >= 7 && encloses(inside, other)) innerContrast = Math.max(innerContrast, other.contrast);
  }
  if (innerContrast === 0) return false;
  if (innerContrast > 1.6 * box.contrast || box.size < 0.08 * area(box)) return true;
  const corner = Math.ceil(Math.min(0.3 * box.width, box.height / 2));
  for (let x = box.x + corner; x < right(box) - corner; x++) {
    const hasEdge = (y: number): boolean => contrasts[y * stride + x] + contrasts[(y + 1) * stride + x] > 0;
    if (!hasEdge(box.y) || !hasEdge(bottom(box) - 2)) return false;
  }
  return box.width >= 1.15 * box.height && box.size <= 6 * (box.width + box.height);
}

/** An outline touches its box on every side, and what lies further in may be another's. */
function strongestOnRim(box: Rect, contrasts: Uint8Array, stride: number): number {
  let strongest = 0;
  for (let row = 0; row < box.height; row++) {
    const isWhole = row < RIM || row >= box.height - RIM || box.width <= 2 * RIM;
    for (let x = 0, start = (box.y + row) * stride + box.x; x < box.width; x++) {
      if (x === RIM && !isWhole) x = box.width - RIM;
      if (contrasts[start + x] > strongest) strongest = contrasts[start + x];
    }
  }
  return strongest;
}
