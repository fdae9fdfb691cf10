import type { Rect } from '../types.js';
import { green, pack, RED_AND_BLUE, type Plane } from './plane.js';

/** Caps the cost of shrinking a large area, at the price of some aliasing. */
const MOST_TAPS = 4;
const HALVES = 0x00800080;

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
  const { perPixel, index, weight } = taps(rect.x, rect.width, width, source.width);
  const down = taps(rect.y, rect.height, height, source.height);
  const from = source.pixels;
  const pixels = new Int32Array(width * height);
  const redAndBlue = new Int32Array(width);
  const greens = new Int32Array(width);
  for (let y = 0; y < height; y++) {
    redAndBlue.fill(HALVES);
    greens.fill(128);
    for (let j = y * down.perPixel; j < (y + 1) * down.perPixel; j++) {
      const row = down.index[j] * source.width;
      const rowWeight = down.weight[j];
      for (let x = 0, i = 0; x < width && rowWeight > 0; x++) {
        let both = HALVES;
        let middle = 128;
        for (const end = i + perPixel; i < end; i++) {
          const pixel = from[row + index[i]];
          both = (both + Math.imul(pixel & RED_AND_BLUE, weight[i])) | 0;
          middle += green(pixel) * weight[i];
        }
        redAndBlue[x] += Math.imul((both >>> 8) & RED_AND_BLUE, rowWeight);
        greens[x] += (middle >> 8) * rowWeight;
      }
    }
    for (let x = 0; x < width; x++)
      pixels[y * width + x] = pack((redAndBlue[x] >> 8) & 0xff, greens[x] >> 8, redAndBlue[x] >>> 24);
  }
  return { pixels, width, height };
}
