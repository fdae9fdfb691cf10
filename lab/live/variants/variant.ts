import type { LiveStep } from '../../../src/core/live/signals.js';
import type { Outcome } from '../../../src/core/types.js';

/** A recorded step, which is being changed in ways whose effect on its label is known. */
export interface Variant {
  step: LiveStep;
  expect: Outcome[];
  split: 'train' | 'validation';
  /** A change could not be finished, so the label is in doubt. */
  isSpoilt?: boolean;
}
