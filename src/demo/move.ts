import type { Outcome, Verdict } from '../core/types.js';
import { wordsFor } from './controls.js';
import type { Fault } from './faults.js';

export interface Move {
  actor: 'Agent' | 'Retry' | 'Undo' | 'You';
  /** The id of the control that is meant. Without it, the move is to wait. */
  control?: string;
  /** Typed into the control. Without it, the move is a click. */
  text?: string;
  /** A visitor's own words for what they mean to do. */
  intention?: string;
  fault?: Fault;
}

/** A move, and what came of it. The pictures belong to the timeline. */
export interface Played {
  move: Move;
  /** The id of the control that took the action. */
  hit?: string;
  /** What really happened, where the demo knows it. */
  truth?: Outcome;
  verdict: Verdict;
  milliseconds: number;
  /** The share of pixels that pixelmatch finds changed. */
  changed: number;
  before: ImageBitmap;
  after: ImageBitmap;
}

export function describe({ control, text, intention }: Move): string {
  if (intention) return intention;
  if (!control) return 'wait for the shop';
  if (text === undefined) return `click ${wordsFor(control)}`;
  return text ? `type "${text}" into ${wordsFor(control)}` : `clear ${wordsFor(control)}`;
}
