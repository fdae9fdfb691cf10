import type { Frame } from '../../src/core/types.js';
import { degrade, type Degradation } from '../support/degrade.js';
import type { Random } from '../support/random.js';

export interface Augmentation extends Degradation {
  inverted: boolean;
  /** Where red, green and blue come from. Blue themes turn red, so that red alone does not mean an error. */
  channels?: [number, number, number];
}

export const UNTOUCHED: Augmentation = { scale: 1, inverted: false };

export function chooseAugmentation(random: Random): Augmentation {
  return {
    scale: random.chance(0.22) ? random.between(0.62, 0.9) : 1,
    jpegQuality: random.chance(0.25) ? random.int(55, 90) : undefined,
    inverted: random.chance(0.12),
    channels: random.chance(0.18)
      ? random.pick([
          [2, 0, 0],
          [2, 0, 1],
          [2, 1, 0],
          [1, 0, 0],
        ])
      : undefined,
  };
}

export async function augment(picture: Uint8Array, augmentation: Augmentation): Promise<Frame> {
  const frame = await degrade(picture, augmentation);
  const { data } = frame;
  if (augmentation.channels) swapChannels(frame, augmentation.channels);
  // Turns light into dark and keeps each hue, as a dark theme does: errors stay red.
  for (let i = 0; augmentation.inverted && i < data.length; i += 4) {
    const shift = 255 - Math.max(data[i], data[i + 1], data[i + 2]) - Math.min(data[i], data[i + 1], data[i + 2]);
    data[i] += shift;
    data[i + 1] += shift;
    data[i + 2] += shift;
  }
  return frame;
}

function swapChannels({ data }: Frame, [red, green, blue]: number[]): void {
  for (let i = 0; i < data.length; i += 4) {
    const r = data[i + red];
    const g = data[i + green];
    data[i + 2] = data[i + blue];
    data[i + 1] = g;
    data[i] = r;
  }
}
