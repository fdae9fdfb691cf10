import { FRESH, MOVED, shareOfKind } from '../pixels/changes.js';
import { bottom, centre, distanceTo, grow, offsetTo, right, shareInside } from '../pixels/rect.js';
import type { Rect } from '../types.js';
import { flag, squash, type Numbers } from './numbers.js';
import type { Scene } from './scene.js';

/** Where a rectangle lies, on the screen and from the action. */
export function placeNumbers({ after, changes, point, box, regions }: Scene, rect: Rect): Numbers {
  const middle = centre(rect);
  const offset = point ? offsetTo(point, rect) : { x: 0, y: 0 };
  return {
    x: middle.x / after.width,
    y: middle.y / after.height,
    offCentre: Math.abs(middle.x / after.width - 0.5) * 2,
    toTopOrBottom: squash(Math.min(rect.y, after.height - bottom(rect))),
    toSide: squash(Math.min(rect.x, after.width - right(rect))),
    width: squash(rect.width),
    height: squash(rect.height),
    shareOfWidth: rect.width / after.width,
    shareOfHeight: rect.height / after.height,
    hasPoint: flag(point),
    underPoint: flag(point && distanceTo(point, rect) <= 3),
    nearPoint: point ? Math.exp(-distanceTo(point, rect) / 40) : 0,
    offsetX: squash(offset.x),
    offsetY: squash(offset.y),
    centreOffsetX: point ? squash(Math.abs(middle.x - point.x)) : 0,
    centreOffsetY: point ? squash(Math.abs(middle.y - point.y)) : 0,
    hasBox: flag(box),
    inBox: box ? shareInside(rect, grow(box, 5)) : 0,
    coversBox: box ? shareInside(box, rect) : 0,
    fresh: shareOfKind(changes, rect, FRESH),
    moved: shareOfKind(changes, rect, MOVED),
    // A twin of the same size is a highlight that moved, as from one tab to the next.
    hasTwin: flag(
      regions.some(
        (other) =>
          other !== rect &&
          Math.abs(other.height - rect.height) <= 2 &&
          (Math.abs(other.x - rect.x) <= 2 || Math.abs(other.y - rect.y) <= 2),
      ),
    ),
  };
}
