import type { Pair } from './pair.js';
import { blue, green, luma, red, type Plane } from './plane.js';

const SIDE = 8;
const QUARTER = SIDE / 2;
const TEXTURE = 48;
const SAMPLES = 200;
const LEAST_SAMPLES = 6;
/** Of a block's contrast: the harshest saving moves its means by less, and most new content by more. */
const ALIKE = 0.15;
/** Differences that any saving may make, in levels of brightness. */
const FLOOR = 3;
/** How many times the ninth decile of a frame's noise its rarest blocks reach. */
const TAIL = { mean: 3.5, peak: 1.6 };
/** JPEG and WebP keep colour at half the resolution, so this share of it bleeds into the next block. */
const BLEEDING = 0.2;

/** Differences in brightness: the largest between the means of a block's quarters, and between single pixels. */
interface Light {
  mean: number;
  peak: number;
}

interface Difference extends Light {
  colour: number;
  darkest: number;
  lightest: number;
  saturation: number;
  isEqual: boolean;
}

/**
 * Where one frame was compressed or resized and the other was not, or not alike, every edge differs a little.
 * This copies such blocks from the after frame, so that only true changes remain. Other pairs come back as they are.
 */
export function withoutNoise(pair: Pair): Pair {
  const { width, height } = pair.after;
  if (width < SIDE || height < SIDE) return pair;
  const [cols, rows] = [Math.ceil(width / SIDE), Math.ceil(height / SIDE)];
  // The last block of a row or column overlaps its neighbour, so that all are whole.
  const startOf = (block: number): number =>
    Math.min(Math.floor(block / cols) * SIDE, height - SIDE) * width + Math.min((block % cols) * SIDE, width - SIDE);
  const level = noiseLevel(pair, cols * rows, startOf);
  if (level === undefined) return pair;

  const differences = Array.from({ length: cols * rows }, (_, block) => differenceAt(pair, startOf(block)));
  const around = (block: number): number[] =>
    [-1, 0, 1]
      .flatMap((down) => [-1, 0, 1].map((across) => [Math.floor(block / cols) + down, (block % cols) + across]))
      .filter(([row, col]) => row >= 0 && row < rows && col >= 0 && col < cols)
      .map(([row, col]) => row * cols + col);
  const isKept = new Uint8Array(cols * rows);
  differences.forEach((difference, block) => {
    if (Math.max(difference.peak, difference.colour) <= FLOOR) return;
    const near = around(block);
    const isNoise = explains(
      level,
      difference,
      near.map((other) => differences[other]),
    );
    if (!isNoise) for (const other of near) isKept[other] = 1;
  });

  const pixels = pair.after.pixels.slice();
  for (let block = isKept.indexOf(1); block >= 0; block = isKept.indexOf(1, block + 1)) {
    for (let row = 0, start = startOf(block); row < SIDE; row++, start += width) {
      pixels.set(pair.before.pixels.subarray(start, start + SIDE), start);
    }
  }
  return { before: { pixels, width, height }, after: pair.after };
}

/** Ringing and blur spill over from the edges next door, so the contrast is that of the blocks `near`. */
function explains(level: Light, { mean, peak, colour }: Difference, near: Difference[]): boolean {
  const contrast = Math.max(...near.map(({ lightest }) => lightest)) - Math.min(...near.map(({ darkest }) => darkest));
  const saturation = Math.max(...near.map((other) => other.saturation));
  return (
    mean <= FLOOR + TAIL.mean * level.mean * contrast &&
    peak <= 4 * FLOOR + TAIL.peak * level.peak * contrast &&
    colour <= 2 * FLOOR + BLEEDING * saturation + level.mean * contrast
  );
}

/** The ninth decile of the noise, as shares of a block's contrast; nothing if unchanged blocks are exactly equal. */
function noiseLevel(pair: Pair, count: number, startOf: (block: number) => number): Light | undefined {
  const alike: Light[] = [];
  let [textured, equal] = [0, 0];
  // A prime stride visits every block once, spread over the frame.
  for (let i = 0; i < count && textured < SAMPLES; i++) {
    const start = startOf((i * 104_729) % count);
    if (!isTextured(pair.after, start)) continue;
    const { mean, peak, darkest, lightest, isEqual } = differenceAt(pair, start);
    const contrast = lightest - darkest;
    textured++;
    if (isEqual) equal++;
    else if (mean < ALIKE * contrast) alike.push({ mean: mean / contrast, peak: peak / contrast });
    if (4 * equal > SAMPLES || 2 * (textured - alike.length) > SAMPLES) return undefined;
  }
  if (alike.length < Math.max(LEAST_SAMPLES, textured / 2) || alike.length < 3 * equal) return undefined;
  const decile = (key: keyof Light): number =>
    alike.map((light) => light[key]).sort((a, b) => a - b)[Math.floor(0.9 * alike.length)];
  return { mean: decile('mean'), peak: decile('peak') };
}

function isTextured({ pixels, width }: Plane, start: number): boolean {
  const first = green(pixels[start]);
  for (let i = 1; i < SIDE; i++) {
    const row = start + i * width;
    if (Math.max(Math.abs(green(pixels[row + i]) - first), Math.abs(green(pixels[row + SIDE - i]) - first)) > TEXTURE)
      return true;
  }
  return false;
}

function differenceAt({ before, after }: Pair, start: number): Difference {
  let [mean, peak, reds, blues, darkest, lightest, saturation, bits] = [0, 0, 0, 0, 255, 0, 0, 0];
  for (let quarter = 0; quarter < 4; quarter++) {
    let sum = 0;
    const corner = start + QUARTER * ((quarter >> 1) * after.width + (quarter & 1));
    for (let row = corner; row < corner + QUARTER * after.width; row += after.width) {
      for (let i = row; i < row + QUARTER; i++) {
        const a = before.pixels[i];
        const b = after.pixels[i];
        const from = luma(a);
        const to = luma(b);
        bits |= a ^ b;
        sum += to - from;
        peak = Math.max(peak, Math.abs(to - from));
        reds += red(b) - to - (red(a) - from);
        blues += blue(b) - to - (blue(a) - from);
        darkest = Math.min(darkest, from, to);
        lightest = Math.max(lightest, from, to);
        saturation = Math.max(saturation, Math.abs(red(b) - to), Math.abs(blue(b) - to));
      }
    }
    mean = Math.max(mean, Math.abs(sum) / QUARTER ** 2);
  }
  const colour = Math.max(Math.abs(reds), Math.abs(blues)) / SIDE ** 2;
  return { mean, peak, colour, darkest, lightest, saturation, isEqual: (bits & 0xffffff) === 0 };
}
