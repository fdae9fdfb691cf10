// What a click brings up or takes away, where the look of it is the same for a success and a failure.
import { accountOf } from '../../../src/core/live/account.js';
import { controlsOf, otherRowGone } from '../../../src/core/live/candidates.js';
import { hasFailed, writes } from '../../../src/core/live/requests.js';
import type { PageLine } from '../../../src/core/live/signals.js';
import type { Random } from '../../support/random.js';
import { PLACES, wordingOf, type Concept } from '../wording.js';
import { lineSaying, messageIn } from './messages.js';
import { anyLanguage, everyControl, fill } from './targets.js';
import type { Variant } from './variant.js';

/** Places that a password may rightly guard from within, or that are the sign-in form's other name. */
const WITH_PASSWORD: Concept[] = ['account', 'security', 'profile', 'settings', 'home'];

const isGoodClick = ({ step, expect }: Variant): boolean => expect.join() === 'success' && step.action.type === 'click';

/** A form that asks for a password and gives no reason. Only the words that led to it tell whether it is a wall. */
export function askPassword(random: Random, variant: Variant): boolean {
  const { step } = variant;
  const { page } = step;
  const { hit } = accountOf(step);
  const isNewView = (step.hasNavigated || page.lineCounts.added > 3) && page.fields.length + step.dialogs.length === 0;
  if (!isGoodClick(variant) || !hit || !['button', 'link'].includes(hit.role) || !isNewView) return false;
  const words = anyLanguage(random);
  const isWall = random.chance(0.5);
  const asked: Concept = isWall
    ? random.pick([...PLACES.filter((place) => !WITH_PASSWORD.includes(place)), 'checkout', 'download', 'edit'])
    : random.choose({ signIn: 4, register: 2, signOut: 1, security: 1 });
  const shown = asked === 'register' || asked === 'security' ? asked : 'signIn';
  const label = (concept: Concept): string => random.pick(words.labels[concept]);
  const line = (concept: Concept, role: PageLine['role']): PageLine => ({
    ...lineSaying(random, label(concept), 'added'),
    role,
    size: role === 'heading' ? random.int(18, 32) : 15,
    colour: 'plain',
    isFloating: false,
  });
  const added = [
    line(shown, 'heading'),
    line(random.pick(['email', 'username']), 'text'),
    line('password', 'text'),
    line(shown === 'security' ? 'save' : shown, 'control'),
    line('rememberMe', 'text'),
  ].filter((_, i) => i === 0 || random.chance(0.7));
  page.lines = [...added, ...page.lines.filter(({ change }) => change === 'removed')];
  Object.assign(page.lineCounts, { added: added.length, brief: 0 });
  page.asksPassword = true;

  const [name, oldName] = [label(asked), hit.name];
  for (const control of everyControl(step)) {
    if (control.name === oldName) Object.assign(control, { name, caption: '' });
  }
  const english = wordingOf('en');
  const said = random.chance(0.5) ? name : random.pick(english.labels[asked]);
  step.action.target = random.chance(0.4) ? said : fill(random.pick(english.naming.link), said);
  const tasks = english.tasks.filter((task) => !task.includes('{item}'));
  step.task = random.chance(0.5) ? fill(random.pick(tasks), said) : undefined;
  if (isWall) variant.expect = ['page-error'];
  return true;
}

/** The right button was pressed, and the page took a row away: its own, or another. */
export function removeRow(random: Random, variant: Variant): void {
  const { step } = variant;
  const { page } = step;
  const { hit } = accountOf(step);
  const isSmall = !step.hasNavigated && page.lineCounts.added <= 2 && page.fields.length === 0;
  if (!isGoodClick(variant) || !hit?.name || hit.row.length === 0 || !isSmall) return;
  const twins = controlsOf(step).filter(({ name, row }) => name === hit.name && row.join() !== hit.row.join());
  if (twins.length === 0) return;
  const { row, caption, name } = random.chance(0.5) ? hit : random.pick(twins);
  const gone = [...row, caption || name].map((text) => lineSaying(random, text, 'removed'));
  page.lines = [...page.lines.filter(({ change }) => change !== 'removed'), ...gone];
  page.lineCounts.removed = gone.length;
  if (row === hit.row) return;
  variant.expect = ['wrong-target'];
  variant.isSpoilt ||= otherRowGone(step, hit) === undefined;
}

/** A passing answer often repeats its button's words, as "Saved" does. Without this, only labels that are put back would. */
export function echoButton(random: Random, variant: Variant): void {
  const { step, expect } = variant;
  const { hit } = accountOf(step);
  const said = step.page.lines.filter(({ change, isCaused }) => change !== 'removed' && isCaused);
  const line = said.find(({ change }) => change === 'brief');
  const isAnswer = ['success', 'page-error'].includes(expect.join()) && said.length <= 2 && !step.page.asksPassword;
  if (!isAnswer || !line || hit?.role !== 'button' || !/\p{L}{3}/u.test(line.text)) return;
  const words = line.text.split(' ').slice(0, 3);
  const turned = (random.chance(0.3) ? words.reverse() : words).join(' ');
  const [name, oldName] = [turned.slice(0, Math.min(turned.length - random.int(1, 2), 18)).trim(), hit.name];
  for (const control of everyControl(step)) {
    if (control.name === oldName) Object.assign(control, { name, caption: '' });
  }
  const form = hit.row.length > 0 ? 'inRow' : 'button';
  step.action.target = fill(random.pick(wordingOf('en').naming[form]), name, hit.row.join(' '));
  step.task = undefined;
}

/** What was opened tells of a failure elsewhere, as a ticket or a build's record does. */
export function openReportOfFailure(random: Random, variant: Variant): void {
  const { step } = variant;
  const added = step.page.lines.filter(({ change, role }) => change === 'added' && role !== 'control');
  if (!isGoodClick(variant) || added.length === 0 || step.requests.some(writes) || step.page.submitted) return;
  const read = step.requests.find((request) => typeof request.state === 'number' && !hasFailed(request));
  if (read && random.chance(0.6)) read.answer = { refuses: true, hasOddCode: false, message: '' };
  else if (added.length > 1) {
    const quoted = random.pick(added);
    const isPlain = quoted.role !== 'alert' && quoted.colour === 'plain' && !quoted.isFloating;
    if (isPlain) quoted.text = messageIn(random, 'refusal', variant.split);
  }
}
