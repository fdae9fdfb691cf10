import { controlsOf, hitOf, isSameControl } from '../live/candidates.js';
import type { Signals } from '../live/signals.js';
import { scaleRect, shift } from '../pixels/rect.js';
import type { Action, PageControls, Point, Rect } from '../types.js';

/** `origin` is where the frames begin in the viewport, and `by` their pixels to one of its own. */
export function pageControlsOf(
  signals: Signals,
  action: Action,
  by: Point,
  origin: Point = { x: 0, y: 0 },
): PageControls | undefined {
  const step = { ...signals, action };
  const hit = hitOf(step, undefined) ?? signals.outset.aimed;
  if (!hit) return undefined;
  const inPicture = (box: Rect): Rect => scaleRect(shift(box, { x: -origin.x, y: -origin.y }), by.x, by.y);
  const others = controlsOf(step).filter((control) => !isSameControl(control, hit));
  return {
    hit: inPicture(hit.box),
    // A price or a count says nothing of what it stands on. After a driver's scroll, the before frame shows another place.
    needsLook: !/\p{L}/u.test(hit.name + hit.caption) && !signals.page.wasRevealed,
    others: others.map(({ box }) => inPicture(box)),
  };
}
