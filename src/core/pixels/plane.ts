import type { Frame, Rect } from '../types.js';

/** An opaque picture with one word a pixel, so that equal pixels cost one comparison. */
export interface Plane {
  pixels: Int32Array;
  width: number;
  height: number;
}

/** Full HD stays as it is; anything larger is taken for a high pixel ratio and divided by a whole number. */
const MOST_WORKING_PIXELS = 2_200_000;
const OPAQUE = 0xff << 24;
/** Red and blue lie 16 bits apart, so one addition or multiplication serves both. */
export const RED_AND_BLUE = 0x00ff00ff;

export const red = (pixel: number): number => pixel & 0xff;
export const green = (pixel: number): number => (pixel >> 8) & 0xff;
export const blue = (pixel: number): number => (pixel >> 16) & 0xff;
export const luma = (pixel: number): number => (red(pixel) * 77 + green(pixel) * 150 + blue(pixel) * 29) >> 8;
export const pack = (r: number, g: number, b: number): number => OPAQUE | (b << 16) | (g << 8) | r;
export const boundsOf = ({ width, height }: Plane): Rect => ({ x: 0, y: 0, width, height });

/** The largest difference in any channel. */
export function difference(a: number, b: number): number {
  return Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));
}

export function pixelsOf({ data, width, height }: Frame): Int32Array {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, width * height);
}

/** The frame at the size the model works in. May share the frame's memory, so it is never written to. */
export function toPlane(frame: Frame): Plane {
  const { width, height } = frame;
  const plane = { pixels: overWhite(pixelsOf(frame)), width, height };
  const factor = Math.min(Math.ceil(Math.sqrt((width * height) / MOST_WORKING_PIXELS)), width, height);
  if (factor === 2) return halve(plane);
  return factor > 1 ? reduce(plane, factor) : plane;
}

function overWhite(pixels: Int32Array): Int32Array {
  let common = OPAQUE;
  // A sample is enough: a few clear pixels, such as a window's round corners, change no verdict.
  for (let i = 0; i < pixels.length; i += 61) common &= pixels[i];
  if (common === OPAQUE) return pixels;
  return pixels.map((pixel) => {
    const alpha = (pixel >>> 24) / 255;
    const white = 255 * (1 - alpha) + 0.5;
    return pack(red(pixel) * alpha + white, green(pixel) * alpha + white, blue(pixel) * alpha + white);
  });
}

/** `reduce` by two, which is what 4K and most screens of pixel ratio 2 need, several times faster. */
export function halve({ pixels: from, width: stride, height: rows }: Plane): Plane {
  const [width, height] = [stride >> 1, rows >> 1];
  const pixels = new Int32Array(width * height);
  for (let y = 0, out = 0; y < height; y++) {
    for (let i = 2 * y * stride, end = out + width; out < end; out++, i += 2) {
      const a = from[i];
      const b = from[i + 1];
      const c = from[i + stride];
      const d = from[i + stride + 1];
      if (((a ^ b) | (a ^ c) | (a ^ d)) === 0) {
        pixels[out] = a | OPAQUE;
        continue;
      }
      const redAndBlue = (a & RED_AND_BLUE) + (b & RED_AND_BLUE) + (c & RED_AND_BLUE) + (d & RED_AND_BLUE) + 0x20002;
      const greens = (a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00) + 0x200;
      pixels[out] = OPAQUE | ((redAndBlue >> 2) & RED_AND_BLUE) | ((greens >> 2) & 0xff00);
    }
  }
  return { pixels, width, height };
}

export function reduce(source: Plane, factor: number): Plane {
  const width = Math.floor(source.width / factor);
  const height = Math.floor(source.height / factor);
  const pixels = new Int32Array(width * height);
  const share = 1 / (factor * factor);
  const from = source.pixels;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let redAndBlue = 0;
      let greens = 0;
      for (let row = 0, start = (y * source.width + x) * factor; row < factor; row++, start += source.width) {
        for (let i = start; i < start + factor; i++) {
          redAndBlue = (redAndBlue + (from[i] & RED_AND_BLUE)) | 0;
          greens += green(from[i]);
        }
      }
      pixels[y * width + x] = pack(
        (redAndBlue & 0xffff) * share + 0.5,
        greens * share + 0.5,
        (redAndBlue >>> 16) * share + 0.5,
      );
    }
  }
  return { pixels, width, height };
}
