import type { Action, Outcome } from '../../src/core/types.js';

/** One page with one action on it, whose outcome is known by construction. */
export interface LiveCase {
  id: string;
  /** The situation, shared by a failure and the success that looks like it. */
  kind: string;
  /** Of the page, as a BCP 47 tag. */
  language: string;
  /** The action's point is the centre of `#at`, at most 100 px from its left edge. A drag ends on `#to`. */
  html: string;
  task?: string;
  /** Without a point, which the runner measures. */
  action: Action;
  /** The outcomes that count as right, the most fitting first. */
  expect: Outcome[];
  /** Page text that the verdict's `reason` or `changes` must hold. */
  says?: string;
  /** A file name to give to the file chooser. */
  file?: string;
}
