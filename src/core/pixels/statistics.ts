import type { Rect } from '../types.js';
import type { Pair } from './pair.js';
import { blue, boundsOf, difference, green, luma, red, type Plane } from './plane.js';
import { area, bottom, intersect, right } from './rect.js';

const MOST_SAMPLES = 600;
const EDGE = 20;
const RIM = 4;

/** Sums over one frame's pixels, in a rectangle. */
class Tally {
  edges = 0;
  faintEdges = 0;
  luma = 0;
  lumaSquared = 0;
  /** The rest count changed pixels only. */
  colour = [0, 0, 0];
  chroma = 0;
  reddish = 0;
  amber = 0;
  greenish = 0;
  bluish = 0;

  /** `value` is the pixel's brightness. Says whether the pixel lies on an edge. */
  add({ pixels, width }: Plane, i: number, value: number, changed: boolean): boolean {
    const isPlain = pixels[i - 1] === pixels[i] && pixels[i - width] === pixels[i];
    const step = isPlain
      ? 0
      : Math.max(Math.abs(luma(pixels[i - 1]) - value), Math.abs(luma(pixels[i - width]) - value));
    this.luma += value;
    this.lumaSquared += value * value;
    if (step > EDGE) this.edges++;
    else if (step > 3) this.faintEdges++;
    if (changed) this.addColour(red(pixels[i]), green(pixels[i]), blue(pixels[i]));
    return step > EDGE;
  }

  private addColour(r: number, g: number, b: number): void {
    const chroma = Math.max(r, g, b) - Math.min(r, g, b);
    this.colour[0] += r;
    this.colour[1] += g;
    this.colour[2] += b;
    this.chroma += chroma;
    if (chroma < 12) return;
    const weight = Math.min(chroma / 60, 1);
    if (r >= g && r >= b) {
      if (Math.abs(g - b) < 0.33 * chroma) this.reddish += weight;
      else if (g > b) this.amber += weight;
    } else if (g >= b) this.greenish += weight;
    else this.bluish += weight;
  }

  spread(samples: number): number {
    return Math.sqrt(Math.max(this.lumaSquared / samples - (this.luma / samples) ** 2, 0));
  }

  numbers(samples: number, changed: number): Record<string, number> {
    return {
      edges: Math.sqrt(this.edges / samples),
      faintEdges: Math.sqrt(this.faintEdges / samples),
      luma: this.luma / samples / 255,
      spread: Math.sqrt(this.spread(samples) / 128),
      red: this.colour[0] / changed / 255,
      green: this.colour[1] / changed / 255,
      blue: this.colour[2] / changed / 255,
      reddish: Math.sqrt(this.reddish / changed),
      amber: Math.sqrt(this.amber / changed),
      greenish: Math.sqrt(this.greenish / changed),
      bluish: Math.sqrt(this.bluish / changed),
      chroma: Math.sqrt(this.chroma / 255 / changed),
    };
  }
}

export interface ChangeStatistics {
  /** Near 1 for a tint, near -1 for swapped colours, and near 0 for new shapes. */
  correlation: number;
  before: Record<string, number>;
  after: Record<string, number>;
  [name: string]: number | Record<string, number>;
}

/** How a rectangle changed: how much, in which colours, and whether shapes came and went or only took a tint. */
export function changeStatistics({ before, after }: Pair, rect: Rect): ChangeStatistics {
  // Edges look one pixel left and up.
  const inside = intersect(rect, { x: 1, y: 1, width: after.width - 1, height: after.height - 1 });
  const stride = Math.max(1, Math.round(Math.sqrt(area(inside) / MOST_SAMPLES)));
  const first = new Tally();
  const second = new Tally();
  const count = {
    samples: 0,
    changed: 0,
    strong: 0,
    onRim: 0,
    appeared: 0,
    vanished: 0,
    kept: 0,
    total: 0,
    most: 0,
    strongWithin: 0,
    product: 0,
  };
  for (let y = inside.y, row = 0; y < bottom(inside); y += stride, row++) {
    // Staggered rows do not all miss the same upright line.
    for (let x = inside.x + (row % stride); x < right(inside); x += stride) {
      const i = y * after.width + x;
      const change = before.pixels[i] === after.pixels[i] ? 0 : difference(before.pixels[i], after.pixels[i]);
      const from = luma(before.pixels[i]);
      const to = luma(after.pixels[i]);
      const wasEdge = first.add(before, i, from, change > 3);
      const isEdge = second.add(after, i, to, change > 3);
      count.samples++;
      count.product += from * to;
      if (change <= 3) continue;
      count.changed++;
      count.total += change;
      count.most = Math.max(count.most, change);
      if (change > 40) count.strong++;
      if (Math.min(x - rect.x, y - rect.y, right(rect) - 1 - x, bottom(rect) - 1 - y) < RIM) count.onRim++;
      else if (change > 40) count.strongWithin++;
      if (isEdge && wasEdge) count.kept++;
      else if (isEdge) count.appeared++;
      else if (wasEdge) count.vanished++;
    }
  }
  const samples = Math.max(count.samples, 1);
  const changed = Math.max(count.changed, 1);
  const covariance = count.product / samples - (first.luma / samples) * (second.luma / samples);
  const correlation = (covariance + 1) / (first.spread(samples) * second.spread(samples) + 1);
  return {
    correlation,
    newShapes: Math.sqrt(Math.max(1 - correlation ** 2, 0)),
    changed: Math.sqrt(count.changed / samples),
    strong: Math.sqrt(count.strong / samples),
    strongWithin: Math.sqrt(count.strongWithin / samples),
    onRim: Math.sqrt(count.onRim / changed),
    appeared: Math.sqrt(count.appeared / changed),
    vanished: Math.sqrt(count.vanished / changed),
    kept: Math.sqrt(count.kept / changed),
    mean: Math.sqrt(count.total / 255 / changed),
    most: Math.sqrt(count.most / 255),
    brightened: Math.tanh((second.luma - first.luma) / samples / 16),
    before: first.numbers(samples, changed),
    after: second.numbers(samples, changed),
  };
}

/** The share of a rectangle that is red, the usual colour of a refusal. */
export function redness(plane: Plane, rect: Rect): number {
  const inside = intersect(rect, boundsOf(plane));
  let samples = 0;
  let found = 0;
  for (let y = inside.y + 1; y < bottom(inside); y += 3) {
    for (let i = y * plane.width + inside.x, end = i + Math.min(inside.width, 120); i < end; i += 2, samples++) {
      const pixel = plane.pixels[i];
      if (red(pixel) - Math.max(green(pixel), blue(pixel)) > 14) found++;
    }
  }
  return found / Math.max(samples, 1);
}
