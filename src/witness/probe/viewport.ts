import type { Point, Size } from '../../core/types.js';

const WIDEST_SCROLL_BAR = 32;

/** What the screen shows of the page, in CSS pixels. A phone lays a wide page out on more than that. */
export function shownSize(): Size {
  const { innerWidth, innerHeight, visualViewport: visual } = window;
  const isPart = visual && window === window.top && innerWidth - visual.width > WIDEST_SCROLL_BAR;
  return isPart ? { width: visual.width, height: visual.height } : { width: innerWidth, height: innerHeight };
}

let heldOrigin: Point | undefined;

/** A driver's points and screenshots count from the part that shows. The page's own scripts count from the whole. */
export const viewport = {
  isDrivers: false,
  size(): Size {
    return this.isDrivers ? shownSize() : { width: window.innerWidth, height: window.innerHeight };
  },
  /** Where the whole begins. */
  origin(): Point {
    if (heldOrigin) return heldOrigin;
    const visual = this.isDrivers ? window.visualViewport : null;
    return { x: 0 - (visual?.offsetLeft ?? 0), y: 0 - (visual?.offsetTop ?? 0) };
  },
  /** Nothing scrolls while a script runs, and asking for the origin costs as much as measuring an element. */
  holdingStill<Result>(work: () => Result): Result {
    const outer = heldOrigin;
    heldOrigin = this.origin();
    try {
      return work();
    } finally {
      heldOrigin = outer;
    }
  },
};
