import { findChanges, FRESH, MOVED, type BlockChanges } from '../pixels/changes.js';
import { alignFrames, type Align, type Pair } from '../pixels/pair.js';
import { boundsOf } from '../pixels/plane.js';
import { distanceTo, scaleRect, shift, union } from '../pixels/rect.js';
import { findRegions, tighten, type ChangedRegion } from '../pixels/regions.js';
import { redness } from '../pixels/statistics.js';
import type { Action, Frame, Point, Rect } from '../types.js';

export const MOST_REGIONS = 10;

/** A step's frames, compared, with everything in pixels of the planes. */
export interface Scene extends Pair {
  isAligned: boolean;
  changes: BlockChanges;
  /** The fresh regions most worth a look, best first. */
  regions: Rect[];
  regionCount: number;
  /** Round all fresh content, and round all that moved. */
  fresh?: Rect;
  moved?: Rect;
  point?: Point;
  box?: Rect;
}

export function compareFrames(
  beforeFrame: Frame,
  afterFrame: Frame,
  action: Action,
  align: Align = alignFrames,
): Scene {
  const { scale, offset, ...pair } = align(beforeFrame, afterFrame);
  const aimed =
    action.x === undefined || action.y === undefined
      ? undefined
      : shift({ x: action.x * scale.x, y: action.y * scale.y }, offset);
  // A point off the picture says nothing about it.
  const point = aimed && distanceTo(aimed, boundsOf(pair.after)) === 0 ? aimed : undefined;
  const [x, y, width, height] = action.box ?? [0, 0, 0, 0];
  const box =
    point && width * height > 0 ? shift(scaleRect({ x, y, width, height }, scale.x, scale.y), offset) : undefined;

  const changes = findChanges(pair);
  const found = findRegions(changes, FRESH);
  const interest = (region: ChangedRegion): number =>
    Math.log(region.blocks) +
    (point ? 4 * Math.exp(-distanceTo(point, region) / 60) : 0) +
    2 * Math.sqrt(redness(pair.after, region));
  const regions = best(found, interest, MOST_REGIONS).map((region) => tighten(pair, region));
  return {
    ...pair,
    changes,
    regions,
    regionCount: found.length,
    fresh: bounding(found),
    moved: bounding(findRegions(changes, MOVED)),
    point,
    box,
  };
}

/** The items that score highest, best first. */
export function best<T>(items: T[], score: (item: T) => number, count: number): T[] {
  return items
    .map((item) => ({ item, value: score(item) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, count)
    .map(({ item }) => item);
}

const bounding = (rects: Rect[]): Rect | undefined => (rects.length > 0 ? rects.reduce(union) : undefined);
