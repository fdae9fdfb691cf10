// Values whose marks matter, and fields that rewrite them rightly or wrongly.
import { entryOf } from '../../../src/core/live/entry.js';
import type { Random } from '../../support/random.js';
import { LANGUAGES } from '../wording.js';
import { everyControl } from './targets.js';
import type { Variant } from './variant.js';

type Rewritten = [typed: string, shown: string];

function rewritings(random: Random): { harmless: Rewritten[]; harmful: Rewritten[] } {
  const whole = random.pick([random.int(1, 99), random.int(100, 999), random.int(1000, 90_000)]);
  const amount = whole + random.int(1, 99) / 100;
  const [locale, currency] = [random.pick(LANGUAGES), random.pick(['USD', 'EUR', 'GBP'])];
  const money = (value: number): string =>
    value.toLocaleString(locale, {
      numberingSystem: 'latn',
      ...(random.chance(0.5) ? { style: 'currency', currency } : { minimumFractionDigits: 2 }),
    });
  const typed = amount.toFixed(2).replace('.', random.pick(['.', '.', ',']));
  const [first, last] = [random.expand('{ana|li|omar|kate|jo|ravi}'), random.expand('{berg|kim|diaz|otto|sato}')];
  const address = `${first}${random.pick(['.', '_', '+'])}${last}@example.org`;
  const site = `${last}.example.com`;
  return {
    harmless: [
      [typed, money(amount)],
      [String(whole), money(whole)],
      [`-${whole}`, money(-whole)],
      [site, `https://${site}/`],
      [address.toUpperCase(), address],
    ],
    harmful: [
      [typed, typed.replace(/\D/, '')],
      [typed, money(Math.round(amount * 100))],
      [typed, money(whole)],
      [String(whole), money(whole / 100)],
      [`-${whole}`, String(whole)],
      [address, address.replace(/[._+]/, '')],
      [address, address.replace(/[\W_]/g, '')],
    ],
  };
}

/** Gives a field that held its text another text, and lets it rewrite that. */
export function retype(random: Random, variant: Variant): void {
  const { step } = variant;
  const entry = entryOf(step);
  if (variant.expect.join() !== 'success' || !entry?.isHeld || step.page.submitted) return;
  const { field } = entry;
  if (field.role !== 'field' || field.before !== '' || field.isSecret || field.isParsed) return;
  const kind = random.pick(['harmless', 'harmful'] as const);
  [step.action.text, field.now] = random.pick(rewritings(random)[kind]);
  if (kind === 'harmful') variant.expect = ['no-op'];
}

/** A slider is a field that a drag or a key sets, with no new words on the page. */
export function slide(random: Random, variant: Variant): void {
  const { step } = variant;
  const entry = entryOf(step);
  const isQuiet = step.page.lines.length + step.requests.length === 0 && !step.page.submitted;
  if (variant.expect.join() !== 'success' || entry?.field.role !== 'field' || !entry.isHeld || !isQuiet) return;
  const type = random.choose({ drag: 3, other: 1, key: 1 });
  const [before, moved] = [random.int(0, 49), random.int(50, 100)].map(String);
  const isStuck = random.chance(0.3);
  step.action = { ...step.action, type, text: undefined, key: type === 'key' ? 'ArrowRight' : undefined };
  for (const control of everyControl(step)) if (control.id === entry.field.id) control.role = 'other';
  Object.assign(entry.field, { before, now: isStuck ? before : moved });
  if (isStuck) variant.expect = ['no-op'];
}
