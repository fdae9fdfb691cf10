import { isRecord } from '../../../core/input.js';

/** The `computer_13` action space: each type's pyautogui function, and the parameters that it is given. */
const FUNCTIONS = new Map<unknown, [name: string, ...parameters: string[]]>([
  ['MOVE_TO', ['moveTo', 'x', 'y']],
  ['CLICK', ['click', 'x', 'y']],
  ['LEFT_CLICK', ['click', 'x', 'y']],
  ['RIGHT_CLICK', ['rightClick', 'x', 'y']],
  ['DOUBLE_CLICK', ['doubleClick', 'x', 'y']],
  ['MOUSE_DOWN', ['mouseDown']],
  ['MOUSE_UP', ['mouseUp']],
  ['DRAG_TO', ['dragTo', 'x', 'y']],
  ['TYPING', ['typewrite', 'text']],
  ['PRESS', ['press', 'key']],
  ['KEY_DOWN', ['keyDown', 'key']],
  ['KEY_UP', ['keyUp', 'key']],
  ['HOTKEY', ['hotkey', 'keys']],
]);
const CLAUDE_ONLY_LOOKS: unknown[] = ['screenshot', 'zoom', 'cursor_position'];
/** What the Claude agent runs for a screenshot. Its waits are longer. */
const CLAUDE_SCREENSHOT = 'pyautogui.sleep(0.1)\n';

/** The pyautogui source that OSWorld runs for an action, in whichever form its agent gave it. */
export function sourceOf(action: unknown): string {
  if (typeof action === 'string') return action;
  if (!isRecord(action)) return '';
  const claudeLooks = isRecord(action.input) && CLAUDE_ONLY_LOOKS.includes(action.input.action);
  if (claudeLooks || action.command === CLAUDE_SCREENSHOT) return 'pyautogui.screenshot()';
  // Claude's tool call has `command`; the OpenAI runners nest `action`.
  const source = action.command ?? action.action;
  if (typeof source === 'string') return source;

  const type = action.action_type;
  const given = isRecord(action.parameters) ? action.parameters : action;
  const call = (name: string, ...parameters: string[]): string => {
    const values = parameters.filter((key) => given[key] !== undefined).map((key) => JSON.stringify(given[key]));
    return `pyautogui.${name}(${values.join(', ')})`;
  };
  if (type === 'SCROLL') return given.dy ? call('vscroll', 'dy') : call('hscroll', 'dx');
  const known = FUNCTIONS.get(type);
  return known ? call(...known) : typeof type === 'string' ? type : '';
}
