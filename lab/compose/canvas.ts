import sharp, { type Sharp } from 'sharp';
import { bottom, intersect, right } from '../../src/core/pixels/rect.js';
import type { Frame, Point, Rect } from '../../src/core/types.js';
import type { Random } from '../support/random.js';

export type Colour = [number, number, number];

/** How much of each pixel a shape covers, from 0 to 255. */
export interface Mask {
  cover: Uint8Array;
  width: number;
  height: number;
}

export const WHITE: Colour = [255, 255, 255];
export const BLACK: Colour = [20, 20, 22];
export const GREY: Colour = [128, 128, 132];
const FONTS = ['Inter', 'Roboto', 'Open Sans', 'Lato', 'Liberation Sans', 'Noto Sans', 'DejaVu Sans', 'Noto Serif'];

/** Saturation and lightness are percentages. */
export function hsl(hue: number, saturation: number, lightness: number): Colour {
  const reach = (saturation / 100) * Math.min(lightness, 100 - lightness);
  const channel = (offset: number): number => {
    const sector = (offset + (hue + 360) / 30) % 12;
    return 2.55 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return [channel(0), channel(8), channel(4)];
}

export const anyColour = (random: Random): Colour => hsl(random.int(0, 359), random.int(40, 90), random.int(35, 60));
export const inkOn = ([r, g, b]: Colour): Colour => (r + 2 * g + b > 520 ? BLACK : WHITE);

async function maskOf(image: Sharp): Promise<Mask> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  return { cover: new Uint8Array(width * height).map((_, i) => data[(i + 1) * channels - 1]), width, height };
}

/** `body` is SVG, drawn in a square from 0 to 100. */
export const shape = (body: string, side: number): Promise<Mask> =>
  maskOf(
    sharp(
      Buffer.from(`<svg width="${Math.round(side)}" height="${Math.round(side)}" viewBox="0 0 100 100">${body}</svg>`),
    ),
  );

export function fontOf(random: Random, size: number): string {
  return `${random.pick(FONTS)}, ${random.chance(0.2) ? 'Bold ' : ''}${Math.round(size)}`;
}

/** Wrapped at `width`. */
export function lettering(words: string, font: string, width: number): Promise<Mask> {
  // Pango reads markup.
  const text = words.replace(/[<&>]/g, '');
  return maskOf(sharp({ text: { text, font, width: Math.round(width), dpi: 72, spacing: 4 } }));
}

/** A copy of a frame, to draw on. */
export class Canvas {
  readonly frame: Frame;
  readonly bounds: Rect;

  constructor({ data, width, height }: Frame) {
    this.frame = { data: new Uint8Array(data), width, height };
    this.bounds = { x: 0, y: 0, width, height };
  }

  /** The middle shade of a few pixels of the rectangle, which is its background unless it is crowded. */
  paperOf(rect: Rect): Colour {
    const { data, width, height } = this.frame;
    const samples = Array.from({ length: 21 }, (_, i): Colour => {
      const x = Math.min(Math.max(Math.round(rect.x + rect.width * ((i * 0.618) % 1)), 0), width - 1);
      const y = Math.min(Math.max(Math.round(rect.y + (rect.height * i) / 21), 0), height - 1);
      const at = 4 * (y * width + x);
      return [data[at], data[at + 1], data[at + 2]];
    });
    return samples.sort((a, b) => a[1] - b[1])[10];
  }

  /** `coverAt` counts from the rectangle's corner, and gives 0 to 1. */
  blend(rect: Rect, colour: Colour, coverAt: (x: number, y: number) => number): Rect {
    const { data, width } = this.frame;
    const [left, top] = [Math.round(rect.x), Math.round(rect.y)];
    const shown = intersect(
      { x: left, y: top, width: Math.round(rect.width), height: Math.round(rect.height) },
      this.bounds,
    );
    for (let y = shown.y; y < bottom(shown); y++) {
      for (let x = shown.x, at = 4 * (y * width + x); x < right(shown); x++, at += 4) {
        const cover = coverAt(x - left, y - top);
        if (cover > 0) for (let c = 0; c < 3; c++) data[at + c] += Math.round((colour[c] - data[at + c]) * cover);
      }
    }
    return shown;
  }

  fill(rect: Rect, colour: Colour, { opacity = 1, radius = 0 } = {}): Rect {
    const round = Math.min(radius, rect.width / 2, rect.height / 2);
    return this.blend(rect, colour, (x, y) => {
      const across = Math.max(round - x - 0.5, x + 0.5 - rect.width + round);
      const down = Math.max(round - y - 0.5, y + 0.5 - rect.height + round);
      return across <= 0 || down <= 0
        ? opacity
        : opacity * Math.min(Math.max(round + 0.5 - Math.hypot(across, down), 0), 1);
    });
  }

  /** With `arm`, only that much of each side is drawn from the corners. */
  outline(rect: Rect, colour: Colour, { thickness = 1, opacity = 1, arm = Infinity } = {}): Rect {
    return this.blend(rect, colour, (x, y) => {
      const [across, down] = [Math.min(x, rect.width - 1 - x), Math.min(y, rect.height - 1 - y)];
      return Math.min(across, down) < thickness && Math.max(across, down) < arm ? opacity : 0;
    });
  }

  stamp({ cover, width, height }: Mask, corner: Point, colour: Colour): Rect {
    return this.blend({ x: corner.x, y: corner.y, width, height }, colour, (x, y) => cover[y * width + x] / 255);
  }

  /** Replaces the rectangle with RGBA pixels of its size. It must lie on whole pixels of the frame. */
  paste(pixels: Uint8Array, { x, y, width, height }: Rect): void {
    for (let row = 0; row < height; row++) {
      this.frame.data.set(
        pixels.subarray(4 * row * width, 4 * (row + 1) * width),
        4 * ((y + row) * this.frame.width + x),
      );
    }
  }
}
