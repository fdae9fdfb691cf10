import type { Rect } from '../types.js';
import { BLOCK, type BlockChanges } from './changes.js';
import { Components } from './components.js';
import { boundsOf, difference, type Plane } from './plane.js';
import { bottom, centre, grow, intersect, right, scaleRect } from './rect.js';

const FAINTEST = 14;
const LEAST_SIDE = 12;
const MOST_BLOCKS = 10;
const MOST_CANDIDATES = 48;
const LEAST_ROUNDNESS = 0.8;

export interface Ring {
  rect: Rect;
  /** The share of its ink that lies on a circle. */
  roundness: number;
}

/** Fresh shapes that stand alone and are hollow and round, as most spinners are. The likeliest first. */
export function findRings(after: Plane, { cols, rows, ink }: BlockChanges, count: number): Ring[] {
  const components = new Components(1, 1);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) if (ink[row * cols + col] > FAINTEST) components.mark(col);
    components.endRow();
  }
  const promise = ({ rect, roundness }: Ring): number => roundness + Math.min(rect.width, 32) / 64;
  return components
    .boxes()
    .filter(
      ({ width, height }) => Math.min(width, height) >= 2 && width <= MOST_BLOCKS && Math.abs(width - height) <= 2,
    )
    .sort((a, b) => b.width - a.width)
    .slice(0, MOST_CANDIDATES)
    .flatMap((box) => ringIn(after, intersect(grow(scaleRect(box, BLOCK), 3), boundsOf(after))) ?? [])
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, count);
}

function ringIn({ pixels, width }: Plane, within: Rect): Ring | undefined {
  const paper = pixels[within.y * width + within.x];
  const xs: number[] = [];
  const ys: number[] = [];
  for (let y = within.y; y < bottom(within); y++) {
    for (let x = within.x; x < right(within); x++) {
      if (difference(pixels[y * width + x], paper) <= FAINTEST) continue;
      xs.push(x);
      ys.push(y);
    }
  }
  if (xs.length === 0) return undefined;
  const left = Math.min(...xs);
  const rect = { x: left, y: ys[0], width: Math.max(...xs) - left + 1, height: ys[ys.length - 1] - ys[0] + 1 };
  const side = Math.max(rect.width, rect.height);
  if (side < LEAST_SIDE || Math.min(rect.width, rect.height) < 0.75 * side) return undefined;
  const middle = centre(rect);
  const onCircle = xs.filter((x, i) => {
    const radius = Math.hypot((x + 0.5 - middle.x) / rect.width, (ys[i] + 0.5 - middle.y) / rect.height);
    return radius > 0.25 && radius < 0.54;
  });
  const roundness = onCircle.length / xs.length;
  return roundness >= LEAST_ROUNDNESS ? { rect, roundness } : undefined;
}
