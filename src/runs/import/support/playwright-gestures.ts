import type { Point } from '../../../core/types.js';
import type { ActionFields } from '../importer.js';
import { actionOfCall } from './playwright-actions.js';
import type { Call } from './playwright-trace.js';

/** One action, and the places of the calls that begin and end it. */
export interface Gesture {
  action: ActionFields;
  first: number;
  last: number;
}

const MODIFIER = /^(?:Shift|Control|Alt|Meta|ControlOrMeta)(?:Left|Right)?$/;

/** Joins the presses, moves and releases that a script makes by hand. Gives the mouse's calls the pointer's place. */
export function gesturesOf(calls: Call[]): Gesture[] {
  const gestures: Gesture[] = [];
  const modifiers = new Set<string>();
  const keysDown = new Map<string, Omit<Gesture, 'last'>>();
  let pointer: Point | undefined;
  let press: { first: number; target?: unknown; hasMoved: boolean } | undefined;
  for (const [index, call] of calls.entries()) {
    const { method, params } = call;
    const { key = '' } = params;
    const chord = [...modifiers, key].join('+');
    if (method.startsWith('mouse')) call.point ??= pointer;
    if (press && call.point) press.hasMoved ||= call.point.x !== pointer?.x || call.point.y !== pointer.y;
    pointer = call.point ?? pointer;

    if (method === 'mouseDown') {
      // Playwright's guide drags by hovering over one element and then another.
      const hover = gestures.at(-1)?.action.type === 'hover' ? gestures.pop() : undefined;
      press = { first: index, target: hover?.action.target, hasMoved: false };
    } else if (method === 'mouseUp' && press) {
      const { first, target, hasMoved } = press;
      gestures.push({ action: { type: hasMoved ? 'drag' : 'click', target }, first, last: index });
      press = undefined;
    } else if (method === 'keyboardDown') {
      if (MODIFIER.test(key)) modifiers.add(key);
      else if (!keysDown.has(key)) keysDown.set(key, { action: { type: 'key', key: chord }, first: index });
    } else if (method === 'keyboardUp') {
      if (keysDown.has(key)) gestures.push({ ...keysDown.get(key)!, last: index });
      for (const held of [modifiers, keysDown]) held.delete(key);
    } else if (!press || method !== 'hover') {
      const action = actionOfCall(method, { ...params, key: chord });
      if (action) gestures.push({ action, first: index, last: index });
    }
  }
  return gestures;
}
