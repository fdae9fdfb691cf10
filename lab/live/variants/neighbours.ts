// Controls that stand side by side, and words that mean one of them.
import { readFileSync } from 'node:fs';
import { accountOf } from '../../../src/core/live/account.js';
import type { Random } from '../../support/random.js';
import { LANGUAGES, wordingOf, type Language } from '../wording.js';
import { anyLanguage, everyControl, fill } from './targets.js';
import type { Variant } from './variant.js';

/** Model-written labels that stand together. They are not among the encoder's own, so it confuses them as it would in use. */
const SIBLINGS = JSON.parse(readFileSync(new URL('siblings.json', import.meta.url), 'utf8')) as Record<
  'field' | 'button',
  Record<Language, string[]>[]
>;
const VALIDATE_EVERY = 5;

/** The agent names one of several like controls in another language than the page's. */
export function translateSiblings(random: Random, variant: Variant): boolean {
  const { step, split } = variant;
  const { hit, rivals } = accountOf(step);
  if (variant.expect.join() !== 'success' || !hit?.name || step.page.asksPassword) return false;
  const form = hit.role === 'field' ? 'field' : step.action.type === 'click' && hit.role !== 'select' && 'button';
  const others = [...new Set(rivals.filter(({ role, name }) => role === hit.role && name).map(({ name }) => name))];
  if (!form || others.length === 0 || others.includes(hit.name)) return false;

  const group = random.pick(SIBLINGS[form].filter((_, i) => (i % VALIDATE_EVERY === 0) === (split === 'validation')));
  const [language, first] = [random.pick(LANGUAGES), random.int(0, group.en.length - 1)];
  const names = [hit.name, ...others].slice(0, group.en.length);
  const labelOf = (place: number, of: Language): string => group[of][(first + place) % group.en.length];
  for (const control of new Set(everyControl(step))) {
    const place = names.indexOf(control.name);
    if (place >= 0) Object.assign(control, { name: labelOf(place, language), caption: '' });
  }
  const meant = random.chance(0.5) ? 0 : random.int(1, names.length - 1);
  const label = labelOf(meant, random.chance(0.85) ? 'en' : language);
  const english = wordingOf('en');
  step.action.target = random.chance(0.2) ? label : fill(random.pick(english.naming[form]), label);
  const tasks = english.tasks.filter((task) => !task.includes('{item}'));
  step.task = random.chance(0.4) ? fill(random.pick(tasks), label) : undefined;
  if (meant > 0) variant.expect = ['wrong-target'];
  return true;
}

/** A button stands beside a title that is a link. Words that name both mean the button, and the title alone the link. */
export function nameByTitle(random: Random, variant: Variant): boolean {
  const { step } = variant;
  const { hit, rivals } = accountOf(step);
  const isLone = hit && /\p{L}/u.test(hit.name) && rivals.every(({ name }) => name !== hit.name);
  const neighbour = rivals.find(({ name, role }) => name && (role === 'link' || role === 'button'));
  if (variant.expect.join() !== 'success' || step.action.type !== 'click' || !isLone || !neighbour) return false;
  if (step.page.asksPassword || !['button', 'link'].includes(hit.role)) return false;
  const [title, oldName] = [random.pick(anyLanguage(random).things), neighbour.name];
  const hasRow = random.chance(0.5);
  for (const control of everyControl(step)) {
    if (control.name === oldName) Object.assign(control, { name: title, caption: '', role: 'link' });
    if (control.name === hit.name) control.row = hasRow ? [title] : [];
  }
  const { naming } = wordingOf('en');
  const isMiss = random.chance(0.3);
  step.action.target = isMiss
    ? fill(random.pick(naming.link), title)
    : fill(random.pick(naming.inRow), hit.name, title);
  step.task = undefined;
  if (isMiss) variant.expect = ['wrong-target'];
  return true;
}
