import type { Action } from '../types.js';
import { parseTarget, type Target } from './target.js';

const LONGEST_PHRASE = 160;
const LONGEST_TASK = 400;

/** What the agent meant. Everything that compares words with the action or the task starts from this. */
export interface Intent extends Target {
  target: string;
  /** The text typed or chosen, or the address opened. */
  text: string;
  task: string;
}

export function readIntent(action: Action, task = ''): Intent {
  const target = (action.target ?? '').slice(0, LONGEST_PHRASE);
  return {
    ...parseTarget(target),
    target,
    text: (action.text ?? action.url ?? '').slice(0, LONGEST_PHRASE),
    task: task.slice(0, LONGEST_TASK),
  };
}
