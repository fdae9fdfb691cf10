import type { Point } from '../types.js';
import { BLOCK, type BlockChanges } from './changes.js';

const INNER = 2;
const OUTER = 7;
const LEAST_SCORE = 120;

/** Where new ink stands most alone, such as a spinner on an emptied page. Strongest first. */
export function findSpots({ cols, rows, newInk }: BlockChanges, count: number): Point[] {
  const sums = new Int32Array((cols + 1) * (rows + 1));
  for (let row = 0; row < rows; row++) {
    for (let col = 0, sum = 0; col < cols; col++) {
      sum += newInk[row * cols + col];
      sums[(row + 1) * (cols + 1) + col + 1] = sums[row * (cols + 1) + col + 1] + sum;
    }
  }
  const inkAround = (col: number, row: number, reach: number): number => {
    const left = Math.max(col - reach, 0);
    const far = Math.min(col + reach + 1, cols);
    const top = Math.max(row - reach, 0) * (cols + 1);
    const low = Math.min(row + reach + 1, rows) * (cols + 1);
    return sums[low + far] - sums[low + left] - sums[top + far] + sums[top + left];
  };
  const scores = new Float32Array(cols * rows);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const inner = inkAround(col, row, INNER);
      // The smaller window breaks ties in favour of the ink's middle.
      if (inner > 0)
        scores[row * cols + col] = 1.5 * inner - 0.5 * inkAround(col, row, OUTER) + 0.1 * inkAround(col, row, 1);
    }
  }
  const spots: Point[] = [];
  while (spots.length < count) {
    let best = 0;
    for (let block = 1; block < scores.length; block++) if (scores[block] > scores[best]) best = block;
    if (scores[best] < LEAST_SCORE) break;
    const col = best % cols;
    const row = Math.floor(best / cols);
    spots.push({ x: (col + 0.5) * BLOCK, y: (row + 0.5) * BLOCK });
    for (let near = Math.max(row - OUTER, 0); near <= Math.min(row + OUTER, rows - 1); near++) {
      scores.fill(0, near * cols + Math.max(col - OUTER, 0), near * cols + Math.min(col + OUTER + 1, cols));
    }
  }
  return spots;
}
