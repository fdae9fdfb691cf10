import type { Scene } from '../features/scene.js';
import type { View } from '../features/views.js';
import { BLOCK, forBlocks, SAME } from '../pixels/changes.js';
import { area, bottom, intersect, right, scaleRect } from '../pixels/rect.js';
import type { Attention, Frame, Rect, Region } from '../types.js';

const CELL = 3 * BLOCK;
/** What a focused map keeps of the old one, beside a weight of 1 on the first box. */
const UNFOCUSED = 0.25;

export interface AttendedView extends View {
  alpha: number;
  magnitude: number;
}

const rounded = (value: number): number => Number(value.toPrecision(4));

/** Lays the views on a grid: each view's alpha is spread over its changed blocks, and M is the largest there. */
export function attentionOf({ changes, after }: Scene, views: AttendedView[]): Attention {
  const cols = Math.ceil(after.width / CELL);
  const rows = Math.ceil(after.height / CELL);
  const cellOf = (block: number): number => {
    const x = Math.min(((block % changes.cols) + 0.5) * BLOCK, after.width - 1);
    const y = Math.min((Math.floor(block / changes.cols) + 0.5) * BLOCK, after.height - 1);
    return Math.floor((y * rows) / after.height) * cols + Math.floor((x * cols) / after.width);
  };
  const weights = new Array<number>(rows * cols).fill(0);
  const magnitude = new Array<number>(rows * cols).fill(0);
  for (const view of views) {
    const cells: number[] = [];
    forBlocks(changes, view.rect, (block) => {
      if (changes.kinds[block] !== SAME) cells.push(cellOf(block));
    });
    const strength = rounded(view.magnitude);
    // Shared out in full, a wide effect's alpha would be thinner than that of a clock's one digit.
    const share = view.alpha / Math.sqrt(cells.length);
    for (const cell of cells) {
      weights[cell] += share;
      magnitude[cell] = Math.max(magnitude[cell], strength);
    }
  }
  const total = weights.reduce((sum, weight) => sum + weight);
  // With no change M is zero everywhere, and its softmax is even.
  return { rows, cols, magnitude, weights: weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length)) };
}

function cellsUnder(box: Rect, { rows, cols }: Attention, picture: Pick<Frame, 'width' | 'height'>): number[] {
  const grid = { x: 0, y: 0, width: cols, height: rows };
  const shown = intersect(scaleRect(box, cols / picture.width, rows / picture.height), grid);
  const cells: number[] = [];
  if (!(area(shown) > 0)) return cells;
  for (let row = Math.floor(shown.y); row < Math.min(bottom(shown), rows); row++) {
    for (let col = Math.floor(shown.x); col < Math.min(right(shown), cols); col++) cells.push(row * cols + col);
  }
  return cells;
}

/** Moves most of the weight onto some boxes, the first strongest. Boxes that are not in the picture are passed over. */
export function focusAttention(
  attention: Attention,
  boxes: Rect[],
  picture: Pick<Frame, 'width' | 'height'>,
): Attention {
  const covered = boxes.map((box) => cellsUnder(box, attention, picture)).filter(({ length }) => length > 0);
  if (covered.length === 0) return attention;
  const peak = 1 / covered[0].length;
  const weights = attention.weights.map((weight) => UNFOCUSED * Math.min(weight, peak));
  covered.forEach((cells, rank) => {
    const share = Math.min(1 / cells.length, peak) / 2 ** rank;
    for (const cell of cells) weights[cell] = Math.max(weights[cell], share);
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  return { ...attention, weights: weights.map((weight) => weight / total) };
}

export function regionsOf(scene: Scene, views: AttendedView[], picture: Frame): Region[] {
  const changed = views.filter(({ kind }) => kind === 'region' || kind === 'moved');
  const total = changed.reduce((sum, { alpha }) => sum + alpha, Number.MIN_VALUE);
  return changed
    .map(({ rect, alpha }) => {
      const { x, y, width, height } = scaleRect(
        rect,
        picture.width / scene.after.width,
        picture.height / scene.after.height,
      );
      const corner = { x: Math.round(x), y: Math.round(y) };
      return {
        ...corner,
        width: Math.round(x + width) - corner.x,
        height: Math.round(y + height) - corner.y,
        weight: rounded(alpha / total),
      };
    })
    .sort((a, b) => b.weight - a.weight);
}
