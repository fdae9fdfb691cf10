import { blue, difference, green, luma, red, type Plane } from '../pixels/plane.js';
import { bottom } from '../pixels/rect.js';
import type { Rect } from '../types.js';

const RIM_SAMPLES = 16;
const SAMPLED_WIDTH = 140;

export const HUES = ['grey', 'red', 'amber', 'green', 'blue'] as const;
export type Hue = (typeof HUES)[number];

/** How a line of text is set. Messages stand out from their page by it. */
export interface Style {
  /** The share of its rim that has one shade: high round text, low inside a photograph. */
  plainness: number;
  paper: number;
  paperHue: Hue;
  inkHue: Hue;
}

function hueOf(r: number, g: number, b: number, leastChroma: number): Hue {
  const chroma = Math.max(r, g, b) - Math.min(r, g, b);
  if (chroma < leastChroma) return 'grey';
  if (r >= g && r >= b) return Math.abs(g - b) < 0.36 * chroma ? 'red' : g > b ? 'amber' : 'blue';
  return g >= b ? 'green' : 'blue';
}

export function styleOf({ pixels, width, height }: Plane, line: Rect): Style {
  const rim = Array.from({ length: RIM_SAMPLES }, (_, i) => {
    const y = Math.min(Math.max(i & 1 ? line.y - 2 : bottom(line) + 1, 0), height - 1);
    return pixels[y * width + Math.floor(line.x + (line.width * i) / RIM_SAMPLES)];
  }).sort((a, b) => luma(a) - luma(b));
  const paper = rim[RIM_SAMPLES / 2];

  // A mean over the strokes, in which the coloured fringes of smoothed letters cancel out.
  let [r, g, b, total] = [0, 0, 0, 1];
  for (let y = line.y + (line.height >> 2); y < bottom(line); y += 1 + (line.height >> 2)) {
    for (let i = y * width + line.x, end = i + Math.min(line.width, SAMPLED_WIDTH); i < end; i++) {
      if (pixels[i] === paper) continue;
      const weight = difference(pixels[i], paper);
      r += weight * red(pixels[i]);
      g += weight * green(pixels[i]);
      b += weight * blue(pixels[i]);
      total += weight;
    }
  }
  return {
    plainness: rim.filter((pixel) => Math.abs(luma(pixel) - luma(paper)) <= 6).length / RIM_SAMPLES,
    paper,
    paperHue: hueOf(red(paper), green(paper), blue(paper), 9),
    inkHue: hueOf(r / total, g / total, b / total, 36),
  };
}

const paperKey = ({ paper, paperHue }: Style): string => `${luma(paper) >> 4} ${paperHue}`;

/** For each line, how few of the others share its paper, and its paper and ink: 1 if none does. */
export function rarities(styles: Style[]): { rarePaper: number; rareStyle: number }[] {
  const counts = new Map<string, number>();
  const keys = styles.map((style) => [paperKey(style), `${paperKey(style)} ${style.inkHue}`]);
  for (const key of keys.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  // A message may take two lines.
  const rarity = (key: string): number => Math.min(1, 2 / (counts.get(key) ?? 1));
  return keys.map(([paper, style]) => ({ rarePaper: rarity(paper), rareStyle: rarity(style) }));
}
