import type { Outcome } from '../core/types.js';
import { DISCOUNT } from './shop/catalogue.js';

export type Fault = Exclude<Outcome, 'success'>;

export interface ScriptedStep {
  /** The label of the control to operate. */
  target: string;
  /** Which of the controls with that label, from 0. */
  nth?: number;
  /** Typed into the control. Without it, the step is a click. */
  text?: string;
  /** What the opening tour breaks on the first try. */
  fault?: Fault;
}

export const TASK = 'Order coffee and tea with the welcome discount';

export const SCRIPT: ScriptedStep[] = [
  { target: 'Add to cart' },
  { target: 'Add to cart', nth: 1, fault: 'no-op' },
  { target: 'Tea', fault: 'wrong-target' },
  { target: 'Add to cart', fault: 'timeout' },
  { target: 'Discount code', text: DISCOUNT.code },
  { target: 'Apply' },
  { target: 'Checkout', fault: 'page-error' },
  { target: 'Continue shopping' },
];
