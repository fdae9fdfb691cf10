import { luma, type Plane } from '../../core/pixels/plane.js';
import { grow } from '../../core/pixels/rect.js';
import { resample } from '../../core/pixels/resample.js';
import type { Rect } from '../../core/types.js';

export const STRIP_HEIGHT = 16;
/** Strip pixels for each column that the reader answers. */
export const COLUMN_WIDTH = 4;
const MARGIN = 0.12;
/** Widens letters, so that each gets about two columns. */
const STRETCH = 1.25;

/** A line of text at the reader's height, as ink from 0 to 255 whatever its colours. */
export interface Strip {
  ink: Uint8Array;
  width: number;
}

const padded = (line: Rect): Rect => grow(line, line.height * MARGIN * 2, line.height * MARGIN);

function stripWidth(line: Rect): number {
  const { width, height } = padded(line);
  return Math.ceil((STRETCH * STRIP_HEIGHT * width) / height / COLUMN_WIDTH) * COLUMN_WIDTH;
}

export function cutStrip(plane: Plane, line: Rect): Strip {
  const width = stripWidth(line);
  const { pixels } = resample(plane, padded(line), width, STRIP_HEIGHT);
  const ink = new Uint8Array(pixels.length);
  for (let i = 0; i < ink.length; i++) ink[i] = luma(pixels[i]);
  const rim = new Uint8Array(2 * width);
  rim.set(ink.subarray(0, width));
  rim.set(ink.subarray(-width), width);
  const paper = rim.sort()[width];
  let strongest = 1;
  for (let i = 0; i < ink.length; i++) strongest = Math.max(strongest, (ink[i] = Math.abs(ink[i] - paper)));
  for (let i = 0; i < ink.length; i++) ink[i] = (255 * ink[i]) / strongest;
  return { ink, width };
}
