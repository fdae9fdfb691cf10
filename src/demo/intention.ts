import { parseAction } from '../core/action.js';
import type { Action } from '../core/types.js';

/** A visitor may write an action, such as `click the Tea tab`, or a goal, or anything at all. */
export function actionMeantBy(words: string): Action {
  try {
    const { type, target = words, text } = parseAction(words);
    return type === 'type' ? { type, target, text } : { type: 'click', target };
  } catch {
    return { type: 'click', target: words };
  }
}
