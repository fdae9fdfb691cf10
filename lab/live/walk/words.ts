import type { Action } from '../../../src/core/types.js';
import { message } from '../../record/messages.js';
import { describeGoal, nameTarget, type Screen } from '../../samples/wording.js';
import type { Random } from '../../support/random.js';
import type { Control } from './page/targets.js';
import type { Plan } from './plan.js';

/** The recorder's wording invents these, which would make a good step look like a miss. */
const INVENTED =
  /the (sidebar|menu|modal|dialog|toolbar|list|navigation bar|form|header|table)\b|(entry|record|theme|item)$|the removal|the new|changes to|^Enable|Spring|Main|Draft|Q3 plan|Default/;

const CONFIRMED_BY: [RegExp, RegExp][] = [
  [/^(save|update|apply)\b/i, /saved|updated/i],
  [/^(send|submit)\b/i, /sent|submitted/i],
  [/^add to\b/i, /added/i],
  [/^(delete|remove)\b/i, /deleted|removed/i],
  [/^(archive)\b/i, /archived/i],
  [/^(publish)\b/i, /published/i],
];
const ANY_THING = /\b(item|changes|record|data)\b/i;

/** The words by which a page would confirm what this button does. */
export function confirmingWords({ role, name, submitsForm, isOn }: Control): RegExp | undefined {
  if (role !== 'button' || isOn) return undefined;
  if (submitsForm && /^(add|create)\b/i.test(name)) return /added|created/i;
  return CONFIRMED_BY.find(([button]) => button.test(name))?.[1];
}

export function confirmationFor(random: Random, control: Control, heldOut: boolean): string {
  for (;;) {
    const text = message(random, 'confirmation', heldOut);
    if (ANY_THING.test(text) && confirmingWords(control)?.test(text)) return text;
  }
}

function wordsFor(random: Random, control: Control, screen: Screen): string | undefined {
  const { name, role, row } = control;
  if (row && (name || role === 'checkbox')) {
    const what = role === 'checkbox' && !control.written ? 'checkbox' : `${name} ${role === 'text' ? '' : role}`;
    const [opening, closing] = random.pick([
      ['for ', ''],
      ['of "', '"'],
      ['in the ', ' row'],
      ["next to '", "'"],
    ]);
    return `${what} ${opening}${row}${closing}`;
  }
  if (!name) return undefined;
  const whole = name.split(' ').slice(0, 8).join(' ').toLowerCase();
  // The survey's context is the first heading or cell nearby, which is not always the control's own.
  const words = nameTarget(random, { ...control, context: '' }, screen);
  return words.toLowerCase().includes(whole) && !INVENTED.test(words) ? words : name;
}

function taskFor(random: Random, { move }: Plan, meant: Control): string | undefined {
  const isSwitch = meant.role === 'checkbox';
  if (isSwitch && meant.row && !meant.written) return `${meant.isOn ? 'Deselect' : 'Select'} ${meant.row}`;
  if (!meant.name) return undefined;
  const isUndoing = meant.isOn && (isSwitch || meant.role === 'button');
  const verb = isUndoing ? 'toggle' : meant.role === 'button' && random.pick(['click', 'press', 'use']);
  const goal = verb ? `${verb} "${meant.name}"` : describeGoal(random, { ...move, target: meant });
  return goal.replace(/^./, (first) => first.toUpperCase()) + (meant.row ? ` for ${meant.row}` : '');
}

/** What the agent says that it did and why. Both tell what was meant, whatever was hit. */
export function describe(random: Random, plan: Plan, screen: Screen): { action: Action; task?: string } {
  const { type, x, y, text, key, direction, url, target: hit } = plan.move;
  const meant = plan.meant ?? hit;
  const target = meant && wordsFor(random, meant, screen);
  const form = random.choose({ both: 55, words: 30, point: plan.meant ? 0 : 15 });
  const fields = {
    ...{ type, text, key, direction, url },
    ...(form === 'words' && target ? {} : { x, y }),
    ...(form === 'point' && x !== undefined ? {} : { target }),
  };
  const action = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  return { action: { ...action, type }, task: meant && random.chance(0.8) ? taskFor(random, plan, meant) : undefined };
}
