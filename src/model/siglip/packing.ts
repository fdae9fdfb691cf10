import { blue, green, red, type Plane } from '../../core/pixels/plane.js';
import type { Feeds } from '../network.js';
import type { TowerShape } from './folder.js';

const EXCLUDED = -1e4;

export interface Patches {
  /** [patch][red, green, blue][row][column], from 0 to 255. */
  values: Uint8Array;
  /** For each patch, the nearest place on the grid that the tower was trained on. */
  positions: number[];
}

/** The picture's sides must be whole numbers of patches. */
export function toPatches({ pixels, width, height }: Plane, { patch, grid }: TowerShape): Patches {
  const area = patch * patch;
  const values = new Uint8Array(3 * width * height);
  const positions: number[] = [];
  const onGrid = (start: number, length: number): number => Math.floor(((start + patch / 2) * grid) / length);
  for (let top = 0; top < height; top += patch) {
    for (let left = 0; left < width; left += patch) {
      for (let i = 0, at = positions.length * 3 * area; i < area; i++, at++) {
        const pixel = pixels[(top + Math.floor(i / patch)) * width + left + (i % patch)];
        values[at] = red(pixel);
        values[at + area] = green(pixel);
        values[at + 2 * area] = blue(pixel);
      }
      positions.push(onGrid(top, height) * grid + onGrid(left, width));
    }
  }
  return { values, positions };
}

/**
 * Lays sequences end to end, each blind to the others. Pictures of several sizes then share one run, and the runtime
 * unpacks each 8-bit weight once. `sequences` holds each token's position.
 */
export function pack(sequences: number[][], pooled: 'mean' | 'last'): Feeds {
  const positions = Int32Array.from(sequences.flat());
  const total = positions.length;
  const attention = new Float32Array(total * total).fill(EXCLUDED);
  const pooling = new Float32Array(sequences.length * total);
  let start = 0;
  sequences.forEach(({ length }, row) => {
    const end = start + length;
    for (let token = start; token < end; token++) attention.fill(0, token * total + start, token * total + end);
    const count = pooled === 'mean' ? length : 1;
    pooling.fill(1 / count, row * total + end - count, row * total + end);
    start = end;
  });
  return {
    position_ids: { data: positions, dims: [total] },
    attention_bias: { data: attention, dims: [total, total] },
    pooling: { data: pooling, dims: [sequences.length, total] },
    pooling_bias: { data: pooling.map((weight) => (weight > 0 ? 0 : EXCLUDED)), dims: [sequences.length, total] },
  };
}
