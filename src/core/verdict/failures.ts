import { OUTCOMES, type Outcome } from '../types.js';

export const FAILURES: readonly Outcome[] = OUTCOMES.slice(1);

/** The first of those that are equally likely. */
export const likeliestFailure = (outcomes: Record<Outcome, number>): Outcome =>
  FAILURES.reduce((best, name) => (outcomes[name] > outcomes[best] ? name : best));
