import type { Attention } from './types.js';

/** A cell below this heat is not drawn. */
export const COLD = 0.04;

/** From 0 to 1 for each cell. Alpha sums to one even when nothing changed, so only cells with a magnitude glow. */
export function heatOf({ weights, magnitude }: Attention): number[] {
  const peak = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const attended = magnitude.map((change, cell) => (change > 0 ? (weights[cell] ?? 0) : 0));
  const peakWeight = peak(attended);
  const peakMagnitude = peak(magnitude);
  return magnitude.map((change, cell) => Math.sqrt(change / peakMagnitude) * (attended[cell] / peakWeight) ** 0.7);
}

/** RGBA, from violet to hot pink: neither is a page's usual colour for success or failure. */
export function colourOf(heat: number): number[] {
  return [100 + 155 * heat, 60 - 20 * heat, 255 - 115 * heat ** 2, 40 + 80 * heat];
}

/** One RGBA pixel a cell, to be stretched over the after picture. */
export function heatPixels(heat: ArrayLike<number>): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(heat.length * 4);
  for (let cell = 0; cell < heat.length; cell++) if (heat[cell]! > COLD) pixels.set(colourOf(heat[cell]!), cell * 4);
  return pixels;
}
