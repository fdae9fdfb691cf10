import { area, grow, intersect } from '../../src/core/pixels/rect.js';
import type { Point, Rect } from '../../src/core/types.js';
import type { Random } from '../support/random.js';
import type { Canvas } from './canvas.js';

/** A step's frames while they are drawn on. */
export interface Sitting {
  before: Canvas;
  after: Canvas;
  random: Random;
  language?: string;
  /** Pixels of the frames to a CSS pixel, as far as their size tells. */
  unit: number;
  point?: Point;
  /** The element that was used, or a guess at it round the point. */
  box?: Rect;
  /** What must stay visible for the label to be true. */
  keepClear: Rect[];
}

/** A place on whole pixels, most often by an edge. There is none when the frame is too crowded. */
export function freePlace({ after, random, keepClear, unit }: Sitting, across: number, down: number): Rect | undefined {
  const width = Math.min(Math.round(across), after.bounds.width - 8);
  const height = Math.min(Math.round(down), after.bounds.height - 8);
  const along = (room: number): number => {
    const margin = Math.min(random.int(2, 40 * unit), room);
    return random.pick([margin, room - margin, random.int(0, room), random.int(0, room)]);
  };
  for (let attempt = 0; attempt < 12; attempt++) {
    const rect = { x: along(after.bounds.width - width), y: along(after.bounds.height - height), width, height };
    if (keepClear.every((kept) => area(intersect(rect, grow(kept, 10))) === 0)) return rect;
  }
  return undefined;
}
