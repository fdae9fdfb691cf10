import { CriticError } from '../../../core/errors.js';
import type { Action, Point } from '../../../core/types.js';
import { bundleNote, ENDS_THE_RUN, NO_ACTION, type ActionFields, type Draft, type Size } from '../importer.js';
import { Desktop } from './desktop.js';
import { argumentOf, readPythonCalls, type PythonCall, type Value } from './python-calls.js';

const IN_PIXELS: Size = { width: 1, height: 1 };
const MID_GESTURE = 'It is part of a drag or a long press, which is judged where the button is released.';

export interface ScriptOptions {
  /** Points go from 0 to 1. */
  normalised?: boolean;
  /** The agent's own words for the step. */
  target?: string;
  /** Give all steps of a run the same one: a click without a point lands where the last step left the pointer. */
  desktop?: Desktop;
}

/** Reads pyautogui source as text; it is never run. */
export function readPyautogui(
  source: string,
  { normalised = false, target, desktop = new Desktop() }: ScriptOptions = {},
): Pick<Draft, 'action' | 'note' | 'skipped' | 'damaged'> {
  let calls: PythonCall[];
  try {
    calls = callsOf(source);
  } catch (error) {
    if (error instanceof CriticError) return { damaged: error.message };
    throw error;
  }
  for (const call of calls) perform(call, desktop);
  const actions = desktop.takeActions();
  const [first] = actions;
  if (!first) return desktop.isMidGesture && calls.some(usesMouse) ? { skipped: MID_GESTURE } : idle(source, calls);
  const words = target || first.target;
  const inPixels = (scale: Size): ActionFields => ({ ...first, ...scaled(first, scale), target: withoutVerb(words) });
  return { action: normalised ? inPixels : inPixels(IN_PIXELS), note: bundleNote(actions.length) };
}

/** The calls of the desktop's modules go by their own names, as `click`. */
function callsOf(source: string): PythonCall[] {
  const alias = /\bimport pyautogui as (\w+)/.exec(source)?.[1];
  const modules = ['pyautogui', 'computer', 'time', alias];
  const typesByShell = source.includes('xdotool type');
  return readPythonCalls(source).map((call) => {
    const [module, name] = call.name.split('.');
    if (typesByShell && call.name === 'shlex.quote') return { ...call, name: 'write' };
    return name && modules.includes(module) ? { ...call, name } : call;
  });
}

function usesMouse({ name }: PythonCall): boolean {
  return /^(?:mouse|move)/.test(name);
}

function idle(source: string, calls: PythonCall[]): Pick<Draft, 'action' | 'skipped'> {
  const names = calls.map(({ name }) => name).filter((name) => name !== 'print');
  if (/^(?:DONE|FAIL|CALL_USER)$/.test(source.trim()) || names.includes('terminate')) return { skipped: ENDS_THE_RUN };
  // The OpenAI agent turns the model's screenshot into a sleep with this comment.
  if (names.includes('screenshot') || calls[0]?.comment?.startsWith('Screenshot requested')) {
    return { action: { type: 'look' } };
  }
  const onlySleeps = names.length > 0 && names.every((name) => name === 'sleep' || name === 'wait');
  return onlySleeps || source.trim() === 'WAIT' ? { action: { type: 'wait' } } : { skipped: NO_ACTION };
}

function perform(call: PythonCall, desktop: Desktop): void {
  const { name } = call;
  desktop.remark = call.comment;
  const goTo = (place: number): void => {
    if (call.named.has('x') || call.positional.length > place) {
      desktop.move(pointOf(call, place));
    }
  };
  const [dx, dy] = [argumentOf(call, 0, 'xOffset'), argumentOf(call, 1, 'yOffset')];
  const from = desktop.pointer;
  const offset =
    from && typeof dx === 'number' && typeof dy === 'number' ? { x: from.x + dx, y: from.y + dy } : undefined;

  if (/^\w*click$/i.test(name)) {
    goTo(0);
    desktop.point('click');
  } else if (name === 'mouseDown' || name === 'mouseUp') {
    if (name === 'mouseDown' || desktop.isMidGesture) goTo(0);
    desktop[name === 'mouseDown' ? 'buttonDown' : 'buttonUp']();
  } else if (name === 'moveTo') goTo(0);
  else if (name === 'move' || name === 'moveRel') desktop.move(offset);
  else if (/^drag(?:To|Rel)?$/.test(name)) {
    if (!desktop.isMidGesture) desktop.buttonDown();
    desktop.move(name === 'dragTo' ? pointOf(call, 0) : offset);
    desktop.buttonUp();
  } else if (/^[hv]?scroll$/.test(name)) {
    const clicks = argumentOf(call, 0, 'clicks');
    const [negative, positive] = name === 'hscroll' ? ['left', 'right'] : ['down', 'up'];
    goTo(1);
    desktop.point('scroll', typeof clicks === 'number' && clicks ? (clicks < 0 ? negative : positive) : undefined);
  } else performOnKeyboard(call, desktop);
}

function performOnKeyboard(call: PythonCall, desktop: Desktop): void {
  const { name, positional, named } = call;
  const given = named.get('message') ?? named.get('text') ?? named.get('keys') ?? named.get('key') ?? positional[0];
  const text = given === undefined || Array.isArray(given) ? undefined : String(given);
  const writes = name === 'write' || name === 'typewrite';
  if (name === 'pyperclip.copy') desktop.clipboard = { text };
  else if (writes && !Array.isArray(given)) desktop.write(text);
  else if (writes || name === 'press') for (const key of keysOf([given])) desktop.press([key]);
  else if (name === 'hotkey' || name === 'shortcut')
    desktop.press(keysOf(positional.length > 0 ? positional : [given]));
  else if (name === 'keyDown' || name === 'hold') for (const key of keysOf([given])) desktop.keyDown(key);
  else if (name === 'keyUp') desktop.keyUp(text ?? '');
}

function keysOf(values: Value[]): string[] {
  return values.flat().map((key) => String(key ?? ''));
}

/** A point is two arguments, or one pair. */
function pointOf(call: PythonCall, place: number): Point | undefined {
  const first = argumentOf(call, place, 'x');
  const [x, y] = Array.isArray(first) ? first : [first, argumentOf(call, place + 1, 'y')];
  return typeof x === 'number' && typeof y === 'number' ? { x, y } : undefined;
}

function scaled({ x, y }: Action, { width, height }: Size): Partial<Point> {
  return x === undefined || y === undefined ? {} : { x: Math.round(x * width), y: Math.round(y * height) };
}

function withoutVerb(sentence: string | undefined): string | undefined {
  return sentence?.replace(/^(?:move to and )?(?:double-|right-)?click (?:on |inside )?(?:the )?/i, '');
}
