import { withWorkspace } from '../simd/workspace.js';
import type { Rect } from '../types.js';
import type { Plane } from './plane.js';

/** Caps the cost of shrinking a large area, at the price of some aliasing. */
const MOST_TAPS = 4;

interface Taps {
  perPixel: number;
  index: Int32Array;
  /** Each output pixel's weights add up to 256. */
  weight: Int32Array;
}

/** Which source pixels make each output pixel along one axis: linear when enlarging, a box when shrinking. */
function taps(start: number, length: number, count: number, limit: number): Taps {
  const step = length / count;
  const span = Math.max(step, 1);
  const sparse = Math.ceil(span) + 1 > MOST_TAPS;
  const perPixel = sparse ? MOST_TAPS : Math.ceil(span) + 1;
  const index = new Int32Array(count * perPixel);
  const weight = new Int32Array(count * perPixel);
  for (let i = 0; i < count; i++) {
    const from = start + (i + 0.5) * step - span / 2;
    for (let tap = 0, given = 0; tap < perPixel; tap++) {
      const at = sparse ? Math.floor(from + ((tap + 0.5) * span) / perPixel) : Math.floor(from) + tap;
      const covered = Math.round(256 * (sparse ? (tap + 1) / perPixel : Math.min((at + 1 - from) / span, 1)));
      index[i * perPixel + tap] = Math.min(Math.max(at, 0), limit - 1);
      weight[i * perPixel + tap] = covered - given;
      given = covered;
    }
  }
  return { perPixel, index, weight };
}

/** The one resizer of training and inference. Past the plane's border, its edge pixels repeat. */
export function resample(source: Plane, rect: Rect, width: number, height: number): Plane {
  const across = taps(rect.x, rect.width, width, source.width);
  const down = taps(rect.y, rect.height, height, source.height);
  const [left, far] = [across.index[0], across.index[across.index.length - 1] + 1];
  return withWorkspace((space) => {
    const { kernels } = space;
    const rowBytes = 8 * (width + 1);
    const [index, weight] = [space.put(across.index), space.put(across.weight)];
    const [line, sums] = [space.reserve(4 * source.width), space.reserve(rowBytes)];
    const [kept, out] = [space.reserve(MOST_TAPS * rowBytes), space.reserve(4 * width * height)];
    const linePixels = space.view(Int32Array, line, source.width);
    space.view(Uint8Array, sums, rowBytes).fill(0);
    // Neighbouring output rows share source rows, so the last few are kept.
    const keptRows = new Array<number>(MOST_TAPS).fill(-1);
    for (let y = 0, tap = 0; y < height; y++) {
      for (const end = tap + down.perPixel; tap < end; tap++) {
        if (down.weight[tap] === 0) continue;
        const row = down.index[tap];
        const slot = row % MOST_TAPS;
        if (keptRows[slot] !== row) {
          linePixels.set(source.pixels.subarray(row * source.width + left, row * source.width + far), left);
          kernels.resampleRow(line, index, weight, across.perPixel, width, kept + slot * rowBytes);
          keptRows[slot] = row;
        }
        kernels.addRow(kept + slot * rowBytes, down.weight[tap], width, sums);
      }
      kernels.finishRow(sums, width, out + 4 * y * width);
    }
    return { pixels: space.view(Int32Array, out, width * height).slice(), width, height };
  });
}
