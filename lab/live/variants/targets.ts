import { accountOf } from '../../../src/core/live/account.js';
import { anchorOf } from '../../../src/core/live/fit.js';
import { hasFailed } from '../../../src/core/live/requests.js';
import type { Control, LiveStep } from '../../../src/core/live/signals.js';
import { centre, distanceTo } from '../../../src/core/pixels/rect.js';
import { toWords } from '../../../src/core/text/words.js';
import type { Random } from '../../support/random.js';
import {
  COMMANDS,
  FIELDS,
  LANGUAGES,
  PLACES,
  wordingOf,
  type Concept,
  type NamingForm,
  type Wording,
} from '../wording.js';
import type { Variant } from './variant.js';

const FORMS: Partial<Record<Control['role'], NamingForm>> = {
  link: 'link',
  field: 'field',
  select: 'select',
  toggle: 'toggle',
};
const SIDES = ['below', 'above', 'right', 'left'] as const;
/** An agent that sees only pixels names an icon by its look. */
const BY_LOOK =
  '{the |}{small |blue |round |grey |}{gear|pencil|three-dot|arrow|bell|star|cross|hamburger|chevron|trash can|magnifier} {icon|button|symbol} {|at the top right|on the left|in the toolbar}';

/** Neighbours that an embedding finds alike, though a click on the one is a miss for the other. */
const OPPOSITES: [Concept, Concept, ...glyphs: string[]][] = [
  ['next', 'previous', '› ‹', '» «', '→ ←', '> <', '▶ ◀'],
  ['increase', 'decrease', '+ −', '+ -', '▲ ▼'],
  ['next', 'back'],
  ['approve', 'reject', '✓ ✕'],
  ['enable', 'disable'],
  ['subscribe', 'unsubscribe'],
  ['upload', 'download', '⬆ ⬇'],
  ['import', 'export'],
  ['play', 'pause', '▶ ⏸'],
  ['archive', 'restore'],
  ['archive', 'delete', '📦 🗑'],
  ['edit', 'delete', '✎ 🗑', '✏️ ✕'],
  ['reply', 'forward', '↩ ↪'],
  ['addToCart', 'wishlist', '🛒 ♡'],
  ['signIn', 'register'],
  ['confirm', 'cancel'],
];
const LIKE_FIELDS: typeof OPPOSITES = [
  ['firstName', 'lastName'],
  ['lastName', 'firstName'],
  ['firstName', 'username'],
  ['city', 'country'],
  ['address', 'email'],
  ['postcode', 'coupon'],
  ['price', 'quantity'],
  ['username', 'password'],
];

export const anyLanguage = (random: Random): Wording => wordingOf(random.chance(0.3) ? 'en' : random.pick(LANGUAGES));

export function everyControl({ outset, page }: LiveStep): Control[] {
  const touched = page.touches.flatMap(({ control, peers, covered }) => [control, covered?.control, ...peers]);
  return [outset.aimed, page.focus?.control, ...outset.controls, ...page.fields, ...touched].filter((one) => !!one);
}

/** Gives the page's controls the labels of another language, and its rows other titles. */
function relabel(random: Random, step: LiveStep, words: Wording, pair: Control[]): Map<string, Concept> {
  const controls = everyControl(step);
  const concepts = new Map<string, Concept>();
  const names = new Map<string, string>();
  const titles = new Map<string, string>();
  const [kind, stem] = [random.choose({ things: 2, people: 2, numbered: 1 }), random.pick(words.things)];
  const [first, second, ...glyphs] = random.pick(pair[0]?.role === 'field' ? LIKE_FIELDS : OPPOSITES);
  const drawn = glyphs.length > 0 && random.chance(0.4) ? random.pick(glyphs).split(' ') : [];
  pair.forEach(({ name }, i) => {
    const concept = [first, second][i];
    names.set(name, drawn[i] ?? random.pick(words.labels[concept]));
    concepts.set(names.get(name)!, concept);
  });
  const shared = random.chance(0.15) ? random.pick(words.things) : undefined;
  for (const control of controls) {
    const isEntry = control.role === 'field' || control.role === 'select';
    const left = (isEntry ? FIELDS : [...COMMANDS, ...PLACES]).filter(
      (concept) =>
        ![...concepts.values()].includes(concept) && words.labels[concept].every((label) => !concepts.has(label)),
    );
    if (control.name && !names.has(control.name) && left.length > 0) {
      const concept = random.pick(left);
      const label = random.chance(0.7) ? words.labels[concept][0] : random.pick(words.labels[concept]);
      names.set(control.name, label);
      concepts.set(label, concept);
    }
    const [title] = control.row;
    const free = kind === 'numbered' ? [`${stem} ${random.int(2, 40)}`] : words[kind];
    const unused = free.filter((one) => ![...titles.values()].includes(one));
    if (title && !titles.has(title) && unused.length > 0) titles.set(title, random.pick(unused));
  }
  for (const control of controls) {
    // Rows may open alike, and differ only in a later cell.
    const row = [
      ...(shared && control.row.length > 0 ? [shared] : []),
      ...control.row.map((text) => titles.get(text) ?? text),
    ];
    Object.assign(control, { name: names.get(control.name) ?? control.name, caption: '', row });
  }
  for (const line of step.page.lines) line.text = titles.get(line.text) ?? names.get(line.text) ?? line.text;
  return concepts;
}

export const fill = (template: string, name: string, item = ''): string =>
  template.replace(/\{(name|item)\}/g, (_, slot) => (slot === 'name' ? name : item));

interface Voice {
  words: Wording;
  /** The agent's name for a control. */
  call(control: Control): string;
}

/** Words and a task for a control; undefined if nothing tells it from its twins. */
function describe(
  random: Random,
  meant: Control,
  controls: Control[],
  { words, call }: Voice,
): [target: string, task: string, needsTask?: boolean] | undefined {
  const twins = controls.filter(({ id, name }) => id !== meant.id && name === meant.name);
  const title = meant.row.find((text) => twins.every(({ row }) => !row.includes(text))) ?? meant.row[0] ?? meant.group;
  const name = call(meant);
  const worded = (form: NamingForm, label: string, item?: string): [string, string] => [
    fill(random.pick(words.naming[form]), label, item),
    fill(
      random.pick(words.tasks.filter((task) => task.includes('{item}') === (item !== undefined && title !== ''))),
      name,
      title,
    ),
  ];
  if (twins.length > 0) {
    const rank = meant.rank === meant.among ? 'last' : (['first', 'second', 'third'] as const)[meant.rank - 1];
    if (rank && meant.among === twins.length + 1 && random.chance(0.15)) return worded(rank, name, '');
    const isTelling = (text: string): boolean =>
      /[\p{L}\d]{2}/u.test(text) && twins.every(({ row, group }) => !`${row.join(' ')} ${group}`.includes(text));
    const part = random.chance(0.25) ? title.split(' ')[0] : title;
    if (!isTelling(part)) return undefined;
    const [target, task] = worded(
      'inRow',
      name,
      title === meant.row[0] || !meant.row[0] ? part : `${meant.row[0]} (${part})`,
    );
    return random.chance(0.2) ? [worded('button', name)[0], task, true] : [target, task];
  }
  const side = random.pick(SIDES);
  const anchor = anchorOf(meant, side, controls);
  const isLandmark = anchor?.name && controls.filter((other) => other.name === anchor.name).length === 1;
  if (isLandmark && distanceTo(centre(anchor.box), meant.box) < 150 && random.chance(0.2))
    return worded(side, anchor.name);
  if (title && random.chance(0.12)) return worded('inRow', name, title);
  const plain = worded(FORMS[meant.role] ?? 'button', name);
  return random.chance(0.15) ? [name, plain[1]] : plain;
}

/** The same step with other words for its target: the control that was hit, or a rival, which makes it a miss. */
export function retarget(random: Random, variant: Variant): void {
  const { step } = variant;
  const { hit } = accountOf(step);
  const isClick = step.action.type === 'click';
  if (!hit || hit.role === 'pane' || variant.expect.includes('wrong-target') || step.outset.controls.length === 0)
    return;
  // The words decide whether a sign-in form is a wall, and what a radio button that stays on should have done.
  if (step.page.asksPassword || !(isClick || step.action.type === 'type')) return;
  if (isClick && hit.name === '') {
    if (random.chance(0.5)) step.action.target = random.expand(BY_LOOK);
    return;
  }
  const own = anyLanguage(random);
  const [neighbour] = step.outset.controls
    .filter(({ name, role }) => role === hit.role && name && name !== hit.name)
    .sort((a, b) => distanceTo(centre(hit.box), a.box) - distanceTo(centre(hit.box), b.box));
  const isOpposed = neighbour && hit.role !== 'select' && (isClick || hit.role === 'field') && random.chance(0.2);
  const pair = isOpposed
    ? random.pick([
        [hit, neighbour],
        [neighbour, hit],
      ])
    : [];
  const concepts = isOpposed || random.chance(0.6) ? relabel(random, step, own, pair) : new Map<string, Concept>();
  const words =
    concepts.size > 0 && random.chance(0.4) ? own : random.chance(0.8) ? wordingOf('en') : anyLanguage(random);
  const isFree = random.chance(0.55);
  const call = ({ name }: Control): string => {
    const concept = concepts.get(name);
    if (concept && (isFree || (isOpposed && !/\p{L}/u.test(name)))) return random.pick(words.labels[concept]);
    const said = name.split(' ').slice(0, random.int(3, 8)).join(' ');
    return random.chance(0.2) ? said.toLowerCase() : said;
  };
  const { controls } = step.outset;
  const differs = (other: Control): boolean =>
    other.name === hit.name
      ? other.row.join() !== hit.row.join()
      : !toWords(hit.name).joined.includes(toWords(other.name).joined);
  const rivals = controls
    .filter((other) => other.id !== hit.id && /\p{L}/u.test(other.name) && differs(other))
    .filter((other) => (isClick || other.role === hit.role) && distanceTo(centre(hit.box), other.box) > 0)
    .sort((a, b) => distanceTo(centre(hit.box), a.box) - distanceTo(centre(hit.box), b.box));
  const twins = rivals.filter(({ name }) => name === hit.name);
  const near = (twins.length > 0 && random.chance(0.65) ? twins : rivals).slice(0, random.pick([2, 4, 4, 30]));
  const isMiss = variant.expect[0] === 'success' && (isOpposed || near.length > 0) && random.chance(0.42);
  const meant = !isMiss ? hit : isOpposed ? neighbour : random.pick(near);
  const described = describe(random, meant, controls, { words, call });
  if (!described) return void (variant.isSpoilt = concepts.size > 0);
  step.action.target = described[0];
  step.task = described[2] || random.chance(0.6) ? described[1] : undefined;
  if (isMiss) variant.expect = ['wrong-target'];
}

/** A sign-in form is no wall to one who asked to sign in or out, whatever it says. */
export function meanSignIn(random: Random, variant: Variant): void {
  const { step } = variant;
  const { hit } = accountOf(step);
  const isPlainWall = step.page.asksPassword && step.page.fields.length === 0 && !step.page.submitted;
  if (!hit || !isPlainWall || step.action.type !== 'click' || step.requests.some(hasFailed)) return;
  if (variant.expect[0] !== 'page-error' || (step.navigation && hasFailed(step.navigation))) return;
  const concept = random.pick(['signIn', 'signOut'] as const);
  const [label, oldName] = [random.pick(anyLanguage(random).labels[concept]), hit.name];
  for (const control of everyControl(step)) {
    if (control.name === oldName) Object.assign(control, { name: label, caption: '' });
  }
  const said = random.chance(0.5) ? label : random.pick(wordingOf('en').labels[concept]);
  step.action.target = random.chance(0.85) ? fill(random.pick(wordingOf('en').naming.link), said) : undefined;
  step.task = undefined;
  variant.expect = ['success'];
}
