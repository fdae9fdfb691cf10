import { FRESH, MOVED, shareOfKind } from '../pixels/changes.js';
import { bottom, centre, distanceTo, grow, offsetTo, right, shareInside } from '../pixels/rect.js';
import { changeStatistics } from '../pixels/statistics.js';
import type { Rect } from '../types.js';
import type { Scene } from './scene.js';

export const flag = (value: unknown): number => (value ? 1 : 0);
export const oneHot = <T>(kinds: readonly T[], kind: T): number[] => kinds.map((other) => flag(other === kind));
/** Brings counts and lengths in pixels to about -1..1. */
export const squash = (value: number): number => (Math.sign(value) * Math.log1p(Math.abs(value) / 4)) / 5;

/** Where a rectangle lies, on the screen and from the action, and how its pixels changed. */
export function placeNumbers(scene: Scene, rect: Rect): number[] {
  const { after, changes, point, box, regions } = scene;
  const middle = centre(rect);
  const offset = point ? offsetTo(point, rect) : { x: 0, y: 0 };
  return [
    middle.x / after.width,
    middle.y / after.height,
    Math.abs(middle.x / after.width - 0.5) * 2,
    squash(Math.min(rect.y, after.height - bottom(rect))),
    squash(Math.min(rect.x, after.width - right(rect))),
    squash(rect.width),
    squash(rect.height),
    rect.width / after.width,
    rect.height / after.height,
    flag(point),
    flag(point && distanceTo(point, rect) <= 3),
    point ? Math.exp(-distanceTo(point, rect) / 40) : 0,
    squash(offset.x),
    squash(offset.y),
    point ? squash(Math.abs(middle.x - point.x)) : 0,
    point ? squash(Math.abs(middle.y - point.y)) : 0,
    flag(box),
    box ? shareInside(rect, grow(box, 5)) : 0,
    box ? shareInside(box, rect) : 0,
    shareOfKind(changes, rect, FRESH),
    shareOfKind(changes, rect, MOVED),
    // A twin of the same size is a highlight that moved, as from one tab to the next.
    flag(
      regions.some(
        (other) =>
          other !== rect &&
          Math.abs(other.height - rect.height) <= 2 &&
          (Math.abs(other.x - rect.x) <= 2 || Math.abs(other.y - rect.y) <= 2),
      ),
    ),
    ...changeStatistics(scene, rect),
  ];
}
