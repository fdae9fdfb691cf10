import type { Move } from './move.js';
import { DISCOUNT } from './shop/catalogue.js';

export const TASK = 'Order coffee and tea with the welcome discount';

/** The faults are those that the opening tour lets loose on a step's first try. */
export const SCRIPT: Omit<Move, 'actor'>[] = [
  { control: 'add-blend' },
  { control: 'add-espresso', fault: 'wrong-row' },
  { control: 'shelf-tea', fault: 'near-miss' },
  { control: 'add-green', fault: 'refusal' },
  { control: 'code', text: DISCOUNT.code },
  { control: 'apply', fault: 'dead-click' },
  { control: 'checkout', fault: 'server-error' },
  { control: 'continue', fault: 'slow-server' },
];
