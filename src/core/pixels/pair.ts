import type { Frame, Point } from '../types.js';
import { boundsOf, toPlane, type Plane } from './plane.js';
import { resample } from './resample.js';

/** Two planes of one size. */
export interface Pair {
  before: Plane;
  after: Plane;
}

export interface AlignedPair extends Pair {
  /** From pixels of the before picture to pixels of the planes. */
  scale: Point;
}

/**
 * Brings the before frame to the after frame's size. The same shape means another pixel ratio, so it is scaled.
 * Another shape means a resized window, whose content keeps its size and its top left corner.
 */
export function alignFrames(beforeFrame: Frame, afterFrame: Frame): AlignedPair {
  const source = toPlane(beforeFrame);
  const after = toPlane(afterFrame);
  const scale = { x: source.width / beforeFrame.width, y: source.height / beforeFrame.height };
  if (source.width === after.width && source.height === after.height) return { before: source, after, scale };

  const sameShape = Math.abs(Math.log((source.width * after.height) / (source.height * after.width))) < 0.01;
  const zoom = sameShape ? after.width / source.width : after.width / afterFrame.width / scale.x;
  const shown = sameShape ? boundsOf(source) : { x: 0, y: 0, width: after.width / zoom, height: after.height / zoom };
  const before = resample(source, shown, after.width, after.height);
  return { before, after, scale: { x: scale.x * zoom, y: scale.y * zoom } };
}
