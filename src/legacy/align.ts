import type { Align } from '../core/pixels/pair.js';
import { boundsOf, toPlane } from '../core/pixels/plane.js';
import { resample } from '../core/pixels/resample.js';

/** Input 1 goes by the sizes alone: a frame of the same shape is scaled, and any other keeps its top left corner. */
export const alignByShape: Align = (beforeFrame, afterFrame) => {
  const source = toPlane(beforeFrame);
  const after = toPlane(afterFrame);
  const scale = { x: source.width / beforeFrame.width, y: source.height / beforeFrame.height };
  const placed = { after, offset: { x: 0, y: 0 }, isAligned: true };
  if (source.width === after.width && source.height === after.height) return { ...placed, before: source, scale };

  const sameShape = Math.abs(Math.log((source.width * after.height) / (source.height * after.width))) < 0.01;
  const zoom = sameShape ? after.width / source.width : after.width / afterFrame.width / scale.x;
  const shown = sameShape ? boundsOf(source) : { x: 0, y: 0, width: after.width / zoom, height: after.height / zoom };
  const before = resample(source, shown, after.width, after.height);
  return { ...placed, before, scale: { x: scale.x * zoom, y: scale.y * zoom } };
};
