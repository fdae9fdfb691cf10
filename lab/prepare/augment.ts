import type { Frame } from '../../src/core/types.js';
import { degrade, type Degradation } from '../support/degrade.js';
import type { Random } from '../support/random.js';

export interface Augmentation extends Degradation {
  inverted: boolean;
}

export const UNTOUCHED: Augmentation = { scale: 1, inverted: false };

export function chooseAugmentation(random: Random): Augmentation {
  return {
    scale: random.chance(0.25) ? random.between(0.62, 0.9) : 1,
    jpegQuality: random.chance(0.35) ? random.int(55, 90) : undefined,
    inverted: random.chance(0.12),
  };
}

export async function augment(picture: Uint8Array, augmentation: Augmentation): Promise<Frame> {
  const frame = await degrade(picture, augmentation);
  const { data } = frame;
  // Turns light into dark and keeps each hue, as a dark theme does: errors stay red.
  for (let i = 0; augmentation.inverted && i < data.length; i += 4) {
    const shift = 255 - Math.max(data[i], data[i + 1], data[i + 2]) - Math.min(data[i], data[i + 1], data[i + 2]);
    data[i] += shift;
    data[i + 1] += shift;
    data[i + 2] += shift;
  }
  return frame;
}
