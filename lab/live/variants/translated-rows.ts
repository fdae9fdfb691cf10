import { readFileSync } from 'node:fs';
import { accountOf } from '../../../src/core/live/account.js';
import type { Random } from '../../support/random.js';
import { LANGUAGES, wordingOf, type Language } from '../wording.js';
import { everyControl, fill } from './targets.js';
import type { Variant } from './variant.js';

/** The same titles in each language. Neighbours in the list are of one kind, as a page's rows are. */
const TITLES = JSON.parse(readFileSync(new URL('titles.json', import.meta.url), 'utf8')) as Record<Language, string[]>;

/** The agent names a row in English on a page in another language, so only the meaning tells it from its twins. */
export function translateRow(random: Random, variant: Variant): boolean {
  const { step } = variant;
  const { hit, rivals } = accountOf(step);
  if (!hit?.name || hit.row.length === 0 || step.action.type !== 'click' || variant.expect[0] !== 'success')
    return false;
  const twins = rivals.filter(({ name, row }) => name === hit.name && row.length > 0 && row.join() !== hit.row.join());
  const rows = [...new Set(everyControl(step).map(({ row }) => row.join()))].filter(Boolean);
  if (twins.length === 0 || rows.length > TITLES.en.length) return false;

  const language = random.pick(LANGUAGES.filter((other) => other !== 'en'));
  const first = random.int(0, TITLES.en.length - 1);
  const titleOf = (row: string[], of: Language): string =>
    TITLES[of][(first + rows.indexOf(row.join())) % TITLES.en.length];
  const isMiss = random.chance(0.5);
  const meant = titleOf((isMiss ? random.pick(twins) : hit).row, 'en');
  const concept = random.pick(['addToCart', 'delete', 'edit', 'book', 'download', 'details'] as const);
  const [oldName, label] = [hit.name, wordingOf(language).labels[concept][0]];
  for (const control of everyControl(step)) {
    if (control.name === oldName) Object.assign(control, { name: label, caption: '' });
    if (control.row.length > 0) control.row = [titleOf(control.row, language)];
  }
  const english = wordingOf('en');
  const name = random.chance(0.8) ? english.labels[concept][0] : label;
  step.action.target = fill(random.pick(english.naming.inRow), name, meant);
  const tasks = english.tasks.filter((task) => task.includes('{item}'));
  step.task = random.chance(0.5) ? fill(random.pick(tasks), name, meant) : undefined;
  if (isMiss) variant.expect = ['wrong-target'];
  return true;
}
