import { ACTION_TYPES, type ActionType } from '../types.js';
import { numberOf, readCall, spellingOf, type Argument } from './call-syntax.js';
import { actionTypeOf, DIRECTION, scrollDirectionOf } from './verbs.js';

/** With a space before the bracket, `Save (draft)` and `click (40, 8) on Save` are words. */
export function looksLikeCall(text: string): boolean {
  const [, name = '', space] = /^([a-z][\w-]*)(\s*)\(/i.exec(text) ?? [];
  if (!name) return false;
  return !space || (actionTypeOf(name) !== undefined && (/\)[;.]?$/.test(text) || !text.includes(')')));
}

/** The fields of a call such as `CLICK(412, 88)`, `TYPE(40, 8, "Lisbon")` or `scroll(direction="down")`. */
export function fieldsOfCall(text: string): Record<string, unknown> {
  const { call, end } = readCall(text);
  if (!/^[\s;.]*$/.test(text.slice(end))) throw new Error('text follows the closing bracket');
  const type = actionTypeOf(call.name);
  if (!type) throw new Error(`its name is none of ${ACTION_TYPES.join(', ')}`);
  if (call.positional.length + call.named.size === 0 && !['back', 'wait', 'scroll', 'look', 'other'].includes(type)) {
    throw new Error('it has no arguments');
  }
  const values = call.positional.flat();
  const [x, y] = values.map(numberOf);
  const hasPoint = type !== 'key' && x !== undefined && y !== undefined;
  const rest = values.slice(hasPoint ? 2 : 0);
  const fields = hasPoint
    ? { x, y, ...fieldsOfRest(type, call.name, rest) }
    : fieldsWithoutPoint(type, call.name, rest);
  const named = Object.fromEntries([...call.named].map(([name, value]) => [name, spellingOf(value)]));
  return { ...fields, ...named, type };
}

function fieldsWithoutPoint(type: ActionType, verb: string, values: Argument[]): Record<string, unknown> {
  if (['click', 'hover', 'drag'].includes(type)) {
    const isPairOfWords = type !== 'drag' && values.length > 1;
    if (isPairOfWords || values.some((value) => typeof value !== 'string')) {
      throw new Error('it needs two numbers, or the name of an element');
    }
  }
  return fieldsOfRest(type, verb, values);
}

function fieldsOfRest(type: ActionType, verb: string, values: Argument[]): Record<string, unknown> {
  const words = values.filter((value) => typeof value === 'string');
  const spelled = values.flatMap(spellingOf);
  switch (type) {
    case 'type':
    case 'select':
      if (values.length > 2) throw new Error('it has too many arguments; put the text in quotes');
      return { text: spelled.at(-1), target: spelled.at(-2) };
    case 'key':
      return { key: spelled.join('+') };
    case 'navigate':
      return { url: spelled.join(',') };
    case 'scroll': {
      const direction = words.find((word) => DIRECTION.exec(word)?.[0] === word);
      const target = words.find((word) => word !== direction);
      return { direction: direction && scrollDirectionOf(verb, DIRECTION.exec(direction)![1]!), target };
    }
    default:
      return { target: words[0] };
  }
}
