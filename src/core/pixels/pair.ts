import type { Frame, Point, Rect } from '../types.js';
import { withoutNoise } from './noise.js';
import { place } from './placement.js';
import { boundsOf, toPlane, type Plane } from './plane.js';
import { resample } from './resample.js';

/** Two planes of one size. */
export interface Pair {
  before: Plane;
  after: Plane;
}

export interface AlignedPair extends Pair {
  /** A point of the before picture lies in the planes at `point * scale + offset`. */
  scale: Point;
  offset: Point;
  /** False if nothing tells where the one frame lies in the other, as with a phone's and a desktop's. */
  isAligned: boolean;
}

export type Align = (before: Frame, after: Frame) => AlignedPair;

/** A margin that only the after frame has is a crop's doing up to this width, and new content beyond it. */
const WIDEST_MARGIN = 16;

/** Lays the before frame on the after frame, at the coarser one's scale, and equals what only the saving changed. */
export const alignFrames: Align = (beforeFrame, afterFrame) => {
  const source = toPlane(beforeFrame);
  const target = toPlane(afterFrame);
  const scale = { x: source.width / beforeFrame.width, y: source.height / beforeFrame.height };
  if (source.width === target.width && source.height === target.height) {
    return { ...withoutNoise({ before: source, after: target }), scale, offset: { x: 0, y: 0 }, isAligned: true };
  }

  const { shown, isAligned } = place({ frame: beforeFrame, plane: source }, { frame: afterFrame, plane: target });
  // Enlarging the coarser frame would blur one side of every comparison.
  const shrink = Math.min(shown.width / target.width, 1);
  const [width, height] = [target.width, target.height].map((side) => Math.max(Math.round(side * shrink), 1));
  const after = width === target.width ? target : resample(target, boundsOf(target), width, height);
  const before = resample(source, shown, after.width, after.height);
  const zoom = { x: after.width / shown.width, y: after.height / shown.height };
  const offset = { x: -shown.x * zoom.x, y: -shown.y * zoom.y };
  fillMargins({ before, after }, { ...offset, width: source.width * zoom.x, height: source.height * zoom.y });
  return {
    ...withoutNoise({ before, after }),
    scale: { x: scale.x * zoom.x, y: scale.y * zoom.y },
    offset,
    isAligned,
  };
};

function fillMargins({ before, after }: Pair, covered: Rect): void {
  const { width, height } = after;
  const thin = (margin: number): number => (margin > 0 && margin <= WIDEST_MARGIN ? Math.ceil(margin) : 0);
  const [left, right] = [thin(covered.x), thin(width - covered.x - covered.width)];
  const [top, bottom] = [thin(covered.y), thin(height - covered.y - covered.height)];
  const copy = (from: number, count: number): void =>
    before.pixels.set(after.pixels.subarray(from, from + count), from);
  for (let y = 0; y < height; y++) {
    copy(y * width, y < top || y >= height - bottom ? width : Math.min(left, width));
    copy((y + 1) * width - Math.min(right, width), Math.min(right, width));
  }
}
