import { parseAction } from '../core/action.js';
import { CriticError } from '../core/errors.js';
import { isRecord } from '../core/input.js';
import type { Action, ActionType, Size } from '../core/types.js';

/** OpenAI's `computer_call` or one of its actions; Anthropic's `tool_use` block or its input; Gemini's function call. */
export type ComputerUseCall =
  | { type: string; action?: unknown; actions?: unknown }
  | { type: 'tool_use'; name: string; input: unknown }
  | { action: string }
  | { name?: string; args?: unknown; arguments?: unknown };

export interface Screen {
  /** In CSS pixels. */
  viewport: Size;
  /** The size of the screenshots that the model is shown, if it is not the viewport's. Gemini's grid ignores it. */
  screenshot?: Size;
}

type Fields = Record<string, unknown>;

const GEMINI_GRID: Size = { width: 1000, height: 1000 };
const OPENAI_ONLY = ['computer_call', 'double_click', 'keypress', 'move', 'screenshot'];

/** The three providers' names. Any other is an action of type `other`. */
const NAMES: Partial<Record<ActionType, string[]>> = {
  click: ['click', 'click_at', 'left_click', 'right_click', 'middle_click', 'double_click', 'triple_click'],
  type: ['type', 'type_text_at', 'form_input'],
  scroll: ['scroll', 'scroll_at', 'scroll_document', 'scroll_to'],
  key: ['key', 'keypress', 'hold_key', 'press_key', 'hotkey', 'key_combination'],
  hover: ['move', 'mouse_move', 'hover', 'hover_at'],
  drag: ['drag', 'left_click_drag', 'drag_and_drop'],
  navigate: ['navigate', 'search', 'go_forward'],
  back: ['go_back'],
  wait: ['wait', 'wait_5_seconds'],
  look: ['screenshot', 'take_screenshot', 'zoom', 'read_page', 'get_page_text', 'find', 'cursor_position'],
};

export function isComputerUse(input: unknown): input is ComputerUseCall {
  if (!isRecord(input)) return false;
  if (input.type === undefined) return typeof input.action === 'string' || typeof input.name === 'string';
  const hasOpenAiField = ['button', 'scroll_x', 'scroll_y', 'path'].some((name) => name in input);
  return hasOpenAiField || ['tool_use', 'function_call', ...OPENAI_ONLY].includes(String(input.type));
}

/**
 * Reads a computer-use model's call as an action in CSS pixels. Of a batch it gives the last action that does
 * something; judge a batch's actions one by one to learn which failed.
 */
export function fromComputerUse(call: ComputerUseCall, { viewport, screenshot = viewport }: Screen): Action {
  if (![viewport, screenshot].every((size) => size?.width > 0 && size.height > 0)) {
    throw new CriticError('bad-input', 'The viewport and the screenshot need a width and a height above 0.');
  }
  const fields = fieldsOf(call);
  const read = (name: unknown, given: unknown, grid: Size): Action => {
    if (typeof name !== 'string') throw new CriticError('bad-action', 'The computer-use call names no action.');
    const action = actionOf(name, fieldsOf(given ?? {}));
    if (action.x === undefined || action.y === undefined) return action;
    return { ...action, x: (action.x * viewport.width) / grid.width, y: (action.y * viewport.height) / grid.height };
  };

  if (fields.type === 'computer_call') {
    const batch: unknown[] =
      Array.isArray(fields.actions) && fields.actions.length > 0 ? fields.actions : [fields.action];
    const actions = batch.map((action) => read(fieldsOf(action).type, action, screenshot));
    return actions.findLast(({ type }) => type !== 'wait' && type !== 'look') ?? actions[0];
  }
  // In Anthropic's toolsets the tool's name is the action; in its older single tool, the input holds it.
  if (fields.type === 'tool_use') return read(fieldsOf(fields.input).action ?? fields.name, fields.input, screenshot);
  if ('name' in fields) return read(fields.name, fields.args ?? fields.arguments, GEMINI_GRID);
  return read(fields.action ?? fields.type, fields, screenshot);
}

function fieldsOf(value: unknown): Fields {
  if (isRecord(value)) return value;
  throw new CriticError('bad-action', 'A computer-use call and its arguments must be objects.');
}

function actionOf(name: string, fields: Fields): Action {
  if (fields.button === 'back' || (name === 'navigate' && fields.url === 'back')) return { type: 'back' };
  if (fields.button === 'forward') return { type: 'navigate' };
  const type = Object.entries(NAMES).find(([, names]) => names.includes(name))?.[0] ?? 'other';
  const keys = fields.keys ?? fields.key ?? fields.text;
  // Anthropic's `text` is also a key, or the modifier held during a click; `form_input` also ticks boxes.
  const text = fields.text ?? fields.value;
  return parseAction({
    type: typeof text === 'boolean' ? 'click' : type,
    ...pointOf(fields),
    text: typeof text === 'boolean' ? String(text) : type === 'type' ? text : undefined,
    key: type === 'key' ? [keys].flat().join('+') : undefined,
    direction: type === 'scroll' ? directionOf(fields) : undefined,
    url: fields.url,
  });
}

/** A drag's point is where it starts. */
function pointOf(fields: Fields): Fields {
  const pair = fields.start_coordinate ?? fields.coordinate;
  if (Array.isArray(pair)) return { x: pair[0], y: pair[1] };
  const holder: unknown = fields.from ?? fields.target ?? (Array.isArray(fields.path) ? fields.path[0] : fields);
  return isRecord(holder) ? { x: holder.x ?? holder.start_x, y: holder.y ?? holder.start_y } : {};
}

function directionOf({ direction, scroll_direction, scroll_x = 0, scroll_y = 0 }: Fields): unknown {
  const [across, down] = [Number(scroll_x), Number(scroll_y)];
  if (across === 0 && down === 0) return direction ?? scroll_direction;
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down > 0 ? 'down' : 'up';
}
