import { parseAction } from '../../../core/action.js';
import { actionTypeOf, DIRECTION } from '../../../core/action/verbs.js';
import { LIMITS } from '../../../core/input.js';
import type { Action, ActionType } from '../../../core/types.js';
import { ENDS_THE_RUN, NO_ACTION, type ActionFields, type Draft } from '../importer.js';
import { readPythonCalls } from './python-calls.js';

const STATUS = /\| ?(SUCCESS|FAILED)$/;
const COORDS = /coords\( ?(-?[\d.]+), ?(-?[\d.]+) ?\)/;
const QUOTED = /(?<!\w)(?:"([^"]*)"|'([^']*)')/;

/** Reads the benchmark's three ways of writing an action. `url` is the step's own field. */
export function readActionText(written: string, url?: string): Pick<Draft, 'action' | 'note' | 'skipped' | 'damaged'> {
  if (written.startsWith('TASK_COMPLETE')) return { skipped: ENDS_THE_RUN };
  if (written.length > LIMITS.textLength)
    return { damaged: `An action is longer than ${LIMITS.textLength} characters.` };
  const text = written.trim().replace(STATUS, '').trim();
  if (!text) return { skipped: NO_ACTION };
  const action = /^\w+\([^]*\)$/.test(text) && !text.startsWith('coords') ? fieldsOfCall(text) : fieldsOfArrows(text);
  if (action.type === 'navigate') action.url ??= url;
  return { action, note: written.trim().endsWith('FAILED') ? 'The agent marked this action as failed.' : undefined };
}

function typeOf(verb: string): ActionType | undefined {
  return /^(?:go_forward|refresh)$/i.test(verb) ? 'navigate' : actionTypeOf(verb.replace(/_at$/i, ''));
}

/** As in `type_at(x=40, y=8, text="Oslo")`. */
function fieldsOfCall(text: string): ActionFields {
  const { name = '', named } = readPythonCalls(text).at(-1) ?? {};
  const { x, y, value, key, direction, url, text: typed = value } = Object.fromEntries(named ?? []);
  return { type: typeOf(name) ?? 'other', x, y, text: typed, key, direction, url };
}

/** As in `CLICK coords(9, 2) -> open the menu`, `page -> GO_BACK -> leave` and `<input title="From"> -> TYPE Oslo`. */
function fieldsOfArrows(text: string): ActionFields {
  const [first = '', ...rest] = text.split(' -> ');
  const leadingType = typeOf(/^[A-Z_]+\b/.exec(first)?.[0] ?? '');
  const [, verb = '', value = ''] = /^(\w*):? ?(.*)/s.exec(rest[0] ?? '')!;
  const type = leadingType ?? typeOf(verb) ?? 'other';
  const [x, y] = COORDS.exec(first)?.slice(1) ?? [];
  const label = /(?:aria-label|placeholder|title)=(?:"([^"]+)"|'([^']+)')|^\w+ "([^"]+)"$/.exec(first);
  const description = rest.slice(leadingType ? 0 : 1).join(' -> ');
  const fields = leadingType || !value ? fieldsOfDescription(type, description) : fieldsOfValue(type, value);
  return { type, x, y, ...fields, target: label?.slice(1).find(Boolean) ?? fields.target };
}

function fieldsOfValue(type: ActionType, value: string): Partial<Action> {
  if (type === 'type' || type === 'select') return { text: value };
  return type === 'key' ? { key: value } : { direction: type === 'scroll' ? DIRECTION.exec(value)?.[1] : undefined };
}

/** The schema puts the typed text, the key and the direction into a free sentence. */
function fieldsOfDescription(type: ActionType, description: string): Partial<Action> {
  const said = actionOfSentence(description);
  const quoted = QUOTED.exec(description.split(/ with (?=["'])/).at(-1)!);
  const words = quoted?.[1] ?? quoted?.[2];
  switch (type) {
    case 'type':
    case 'select':
      return {
        text: words ?? (said?.type === type ? said.text : undefined),
        key: /\bpress enter\b/i.test(description) ? 'Enter' : undefined,
      };
    case 'key':
      return { key: words ?? /^(?:press (?:the )?)?(\S+)/i.exec(description)?.[1] };
    case 'scroll':
      return { direction: DIRECTION.exec(description)?.[1] };
    case 'navigate':
      return { url: description.match(/https?:\/\/\S+/g)?.at(-1) };
    case 'click':
    case 'hover':
      return { target: words ?? (said?.type === type ? said.target : description) };
    default:
      return {};
  }
}

function actionOfSentence(sentence: string): Action | undefined {
  try {
    return parseAction(sentence);
  } catch {
    return undefined;
  }
}
