import { numberOf, readCall, spellingOf, type Argument, type Call } from '../../../core/action/call-syntax.js';
import { checkTextLength } from '../../../core/input.js';
import { bundleNote, ENDS_THE_RUN, NO_ACTION, type ActionFields, type Draft, type Size } from '../importer.js';

const IN_PIXELS: Size = { width: 1, height: 1 };

interface CommentedCall extends Call {
  comment?: string;
}

/** Reads pyautogui source as text; it is never run. `normalised` points go from 0 to 1. */
export function readPyautogui(
  source: string,
  { normalised = false, target }: { normalised?: boolean; target?: string } = {},
): Pick<Draft, 'action' | 'note' | 'skipped'> {
  checkTextLength(source, 'The action');
  const calls = callsIn(source);
  if (/^\s*(?:DONE|FAIL)\s*$/.test(source) || calls[0]?.name === 'terminate') return { skipped: ENDS_THE_RUN };
  if (/^\s*WAIT\s*$/.test(source)) return { action: { type: 'wait' } };
  const { length } = actionsOf(calls, IN_PIXELS);
  if (length === 0) return { skipped: NO_ACTION };
  const firstAction = (scale: Size): ActionFields => ({
    ...actionsOf(calls, scale)[0],
    ...(target && { target: withoutVerb(target) }),
  });
  return { action: normalised ? firstAction : firstAction(IN_PIXELS), note: bundleNote(length) };
}

function withoutVerb(sentence: string): string {
  return sentence.replace(/^(?:move to and )?(?:double-|right-)?click (?:on |inside )?(?:the )?/i, '');
}

function callsIn(source: string): CommentedCall[] {
  const pattern = /#([^\n]*)|\b(?:pyautogui|computer|time)\.(?=(\w+)\s*\()/g;
  const calls: CommentedCall[] = [];
  let comment: string | undefined;
  for (let match; (match = pattern.exec(source));) {
    if (match[1] !== undefined) {
      comment = match[1].trim();
      continue;
    }
    try {
      const { call, end } = readCall(source, pattern.lastIndex);
      calls.push({ ...call, comment });
      pattern.lastIndex = end;
    } catch {
      // Arguments that are computed, not written out, leave only the kind of action known.
      calls.push({ name: match[2]!, positional: [], named: new Map(), comment });
      break;
    }
  }
  return calls;
}

/** A move and the click, drag or scroll that follows it are one action. */
function actionsOf(calls: CommentedCall[], scale: Size): ActionFields[] {
  const actions: ActionFields[] = [];
  for (const call of calls) {
    const action = actionOf(call, scale);
    if (!action) continue;
    const last = actions.at(-1);
    if (last?.type === 'hover' && ['click', 'drag', 'scroll'].includes(action.type as string)) {
      Object.assign(last, action, action.type === 'drag' || action.x === undefined ? { x: last.x, y: last.y } : {});
    } else if (last?.type === 'type' && !last.key && /^(?:enter|return)$/i.test(String(action.key))) {
      last.key = 'Enter';
    } else {
      actions.push(action);
    }
  }
  return actions.length === 0 && calls.some(({ name }) => /^(?:sleep|wait)$/.test(name)) ? [{ type: 'wait' }] : actions;
}

function actionOf({ name, positional, named, comment }: CommentedCall, scale: Size): ActionFields | undefined {
  const argument = (place: number, ...names: string[]): Argument | undefined =>
    names.map((key) => named.get(key)).find(Boolean) ?? positional.flat()[place];
  const pointAt = (place: number): ActionFields => {
    const [x, y] = [numberOf(argument(place, 'x')), numberOf(argument(place + 1, 'y'))];
    return x === undefined || y === undefined
      ? {}
      : { x: Math.round(x * scale.width), y: Math.round(y * scale.height) };
  };
  const target = comment && withoutVerb(comment);

  if (/click$|^mouseDown$/i.test(name)) return { type: 'click', ...pointAt(0), target };
  if (name === 'moveTo') return { type: 'hover', ...pointAt(0), target };
  if (/^drag/.test(name)) return { type: 'drag', target };
  if (/^[hv]?scroll$/.test(name)) {
    const clicks = numberOf(argument(0, 'clicks'));
    const [negative, positive] = name === 'hscroll' ? ['left', 'right'] : ['down', 'up'];
    return { type: 'scroll', ...pointAt(1), direction: clicks ? (clicks < 0 ? negative : positive) : undefined };
  }
  if (/^(?:type)?write$/.test(name))
    return { type: 'type', text: [spellingOf(named.get('message') ?? positional[0] ?? '')].flat().join('') };
  if (/^(?:press|hotkey|keyDown)$/.test(name)) {
    const keys = named.get('keys') ?? named.get('key') ?? (name === 'hotkey' ? positional : positional.slice(0, 1));
    return { type: 'key', key: [spellingOf(keys)].flat().join('+') };
  }
  return undefined;
}
