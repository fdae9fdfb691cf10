// Reading is the dearest stage, so each use of it has a budget.
import { grow } from '../pixels/rect.js';
import type { Rect } from '../types.js';

/** About 9 for each Latin letter. */
function costOf(line: Rect): number {
  const { width, height } = grow(line, line.height * 0.12 * 2, line.height * 0.12);
  return Math.ceil((20 * width) / height / 4) * 4;
}

/** The lines, in order, that fit a budget. */
export function affordable(lines: Rect[], budget: number): Rect[] {
  return lines.filter((line) => costOf(line) <= budget && (budget -= costOf(line)) >= 0);
}
