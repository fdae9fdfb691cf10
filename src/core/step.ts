import { parseAction } from './action.js';
import { CriticError } from './errors.js';
import { checkTask, describeValue, isRecord } from './input.js';
import type { Action, Step } from './types.js';

export interface CheckedStep<Picture> extends Step<Picture> {
  action: Action;
}

/** Checks all of a step that can be checked without decoding its pictures. */
export function checkStep<Picture>(step: Step<Picture>): CheckedStep<Picture> {
  if (!isRecord(step as unknown)) {
    throw new CriticError('bad-input', `A step must be { before, after, action }, not ${describeValue(step)}.`);
  }
  for (const side of ['before', 'after'] as const) {
    if (step[side] === undefined || step[side] === null) {
      throw new CriticError('bad-picture', `The ${side} picture is missing.`);
    }
  }
  const { before, after, controls } = step;
  // Callers pass records of their own, whose other fields were always ignored.
  const isFromWatcher = isRecord(controls) && isRecord(controls.hit) && Array.isArray(controls.others);
  return {
    before,
    after,
    action: parseAction(step.action),
    task: checkTask(step.task),
    ...(isFromWatcher && { controls }),
  };
}
