import { fieldsOfCall, looksLikeCall } from './action/from-call.js';
import { fieldsOfWords } from './action/from-words.js';
import { actionTypeOf } from './action/verbs.js';
import { CriticError, messageOf } from './errors.js';
import { checkTextLength, describeValue, isRecord } from './input.js';
import { ACTION_TYPES, type Action } from './types.js';

const TEXT_FIELDS = ['target', 'text', 'key', 'direction', 'url'] as const;
const EXAMPLES = 'CLICK(412, 88), "click the Save button" or { "type": "click", "x": 412, "y": 88 }';

/** Reads an action given as an object, as JSON, as a call such as `CLICK(412, 88)`, or in plain words. */
export function parseAction(input: unknown): Action {
  if (isRecord(input)) return actionOf(input);
  if (typeof input === 'string' && input.trim()) {
    checkTextLength(input, 'The action');
    return actionOf(fieldsOfText(input.trim()));
  }
  const found = typeof input === 'string' ? 'empty' : input === undefined ? 'missing' : describeValue(input);
  throw new CriticError('bad-action', `The action is ${found}. Give one such as ${EXAMPLES}.`);
}

function fieldsOfText(text: string): Record<string, unknown> {
  try {
    if (text.startsWith('{')) return JSON.parse(text) as Record<string, unknown>;
    return looksLikeCall(text) ? fieldsOfCall(text) : fieldsOfWords(text);
  } catch (error) {
    const message = `Cannot read the action ${describeValue(text)}: ${messageOf(error)}. Give one such as ${EXAMPLES}.`;
    throw new CriticError('bad-action', message);
  }
}

function actionOf(fields: Record<string, unknown>): Action {
  const type = typeof fields.type === 'string' ? actionTypeOf(fields.type) : undefined;
  if (!type) throw badField('type', `one of ${ACTION_TYPES.join(', ')}`, fields.type);
  const action: Action = { type, ...placeOf(fields) };
  for (const name of TEXT_FIELDS) {
    const text = textOf(name, fields[name]);
    if (text !== undefined) action[name] = text;
  }
  return action;
}

function placeOf(fields: Record<string, unknown>): Pick<Action, 'x' | 'y' | 'box'> {
  const x = coordinateOf('x', fields.x);
  const y = coordinateOf('y', fields.y);
  if ((x === undefined) !== (y === undefined)) {
    throw new CriticError('bad-action', 'The action has only one of x and y. Give both, or neither.');
  }
  const box = boxOf(fields.box);
  if (box) return { x: x ?? box[0] + box[2] / 2, y: y ?? box[1] + box[3] / 2, box };
  return x === undefined ? {} : { x, y };
}

function coordinateOf(name: string, value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (typeof number !== 'number' || !Number.isFinite(number)) throw badField(name, 'a finite number', value);
  return number;
}

function boxOf(value: unknown): Action['box'] {
  if (value === undefined || value === null) return undefined;
  // The object is what Playwright's boundingBox() and the DOM's getBoundingClientRect() give.
  const sides: unknown = isRecord(value) ? [value.x, value.y, value.width, value.height] : value;
  if (Array.isArray(sides) && sides.length === 4) {
    const [x, y, width = -1, height = -1] = sides.map((side) => coordinateOf('box', side));
    if (x !== undefined && y !== undefined && width >= 0 && height >= 0) {
      if (Number.isFinite(x + width) && Number.isFinite(y + height)) return [x, y, width, height];
    }
  }
  throw new CriticError('bad-action', "The action's box must be [x, y, width, height], with no negative size.");
}

function textOf(name: (typeof TEXT_FIELDS)[number], value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== 'string' && typeof value !== 'number') throw badField(name, 'text', value);
  const text = String(value);
  checkTextLength(text, `The action's ${name}`);
  // Typed text is kept to the letter: spaces count, and an empty text clears a field.
  if (name === 'text' || (name === 'key' && text === ' ')) return text;
  return (name === 'direction' ? text.toLowerCase() : text).trim() || undefined;
}

function badField(name: string, expected: string, value: unknown): CriticError {
  return new CriticError('bad-action', `The action's ${name} must be ${expected}, not ${describeValue(value)}.`);
}
