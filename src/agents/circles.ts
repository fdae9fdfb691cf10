import type { Action } from '../core/types.js';

const REMEMBERED_STEPS = 20;
const VISITS = 3;
/** Agents seldom hit the very same pixel twice. */
const SAME_SPOT = 16;

export interface Visit {
  action: Action;
  ok: boolean;
  state?: string;
}

function isSameAction(a: Action, b: Action): boolean {
  const hasSameWords = (['type', 'text', 'key', 'direction', 'url'] as const).every((name) => a[name] === b[name]);
  if (a.x === undefined || a.y === undefined || b.x === undefined || b.y === undefined) {
    return hasSameWords && a.target === b.target;
  }
  return hasSameWords && Math.hypot(a.x - b.x, a.y - b.y) <= SAME_SPOT;
}

/** Gives a function that takes each step in turn, and tells whether the agent is going round in circles. */
export function trackCircles(): (visit: Visit) => boolean {
  let history: Visit[] = [];
  return ({ action, ok, state }) => {
    history = [...history.slice(1 - REMEMBERED_STEPS), { action, ok, state }];
    const repeats = history.filter(
      (past) => past.ok === ok && past.state === state && isSameAction(past.action, action),
    );
    if (repeats.length < VISITS) return false;
    // Steps that work are a circle only if they leave a state and come back to it. Paging through pictures does not.
    return !ok || history.slice(history.indexOf(repeats[0])).some((past) => past.state !== state);
  };
}
