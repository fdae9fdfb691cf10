import { centre } from '../../src/core/pixels/rect.js';
import { wordingOf, type NamingForm } from '../live/wording.js';
import type { Move, Role, Target } from '../record/scene.js';
import type { Random } from '../support/random.js';

const NOUNS: Record<Role, string> = {
  link: '{link|link|link|menu item|tab|button|option|page|section|entry}',
  button: '{button|button|button|button|option|element|control|div|span|dropdown}',
  tab: '{tab|tab|section|button}',
  option: '{option|option|menu item|item|entry|option in the dropdown}',
  checkbox: '{checkbox|checkbox|toggle|switch|option|check box}',
  radio: '{radio button|radio|option}',
  field: '{field|field|input|input field|text box|box|input box|textarea}',
  select: '{dropdown|select|selector|menu|field}',
  slider: '{slider|handle|range}',
  text: '{|label|section|row|heading|button|option}',
};
/** How agents speak of an element without using its words. */
const VAGUE: Record<Role, string> = {
  link: '{the|} {first|second|third|last|top|next} {result|link|item|article|product|entry|row|search result|card|email|post}',
  button:
    '{the|} {{blue|green|primary|main|round|small} button|{submit|confirm|close|menu|more|action|next} button|{gear|arrow|plus|three dots|hamburger|pencil|x|magnifying glass|star} icon}',
  tab: 'the {second|next|other|last} tab',
  option: 'the {first|second|last|matching} {option|suggestion|item} {|in the list|in the menu}',
  checkbox: '{the|} {checkbox|toggle|switch} {|of the first row|for the second item|on the left}',
  radio: 'the {first|second|other} {option|radio button}',
  field: '{the|} {search bar|search box|input box|text field|text area|editor|title field|message body|input field}',
  select: 'the {dropdown|sort menu|filter|picker}',
  slider: 'the {slider|slider handle}',
  text: 'the {title|heading|text|first row|label}',
};
const SYNONYMS = [
  ['delete', 'remove', 'trash', 'discard'],
  ['save', 'submit', 'confirm', 'apply', 'ok', 'done'],
  ['close', 'dismiss', 'cancel', 'exit'],
  ['search', 'find', 'go', 'lookup'],
  ['settings', 'preferences', 'options', 'configuration'],
  ['add', 'new', 'create'],
  ['edit', 'change', 'modify'],
  ['next', 'continue', 'forward'],
  ['previous', 'back', 'prev'],
  ['home', 'dashboard', 'main'],
  ['cart', 'basket', 'bag'],
];
/** Words that say nothing false about any control, in scripts that the reader has and lacks. */
const OTHER_SCRIPTS =
  '{{第一个|这个|蓝色的|页面上的}{按钮|图标|选项}|{この|最初の}{ボタン|項目}|{эта|первая} кнопка|{이|첫 번째} 버튼|الزر الأول|पहला बटन|ปุ่มแรก}';

export interface Screen {
  width: number;
  height: number;
  language?: string;
}

function whereabouts(random: Random, target: Target, screen: Screen): string {
  const { x, y } = centre(target.box);
  const corner = `${y < screen.height / 3 ? 'top' : y > screen.height / 1.5 ? 'bottom' : 'middle'} ${x < screen.width / 2 ? 'left' : 'right'}`;
  switch (random.choose({ none: 6, place: 1.2, part: 1.5, context: target.context ? 2.5 : 0 })) {
    case 'none':
      return '';
    case 'place':
      return `${random.pick(['at the', 'in the', ','])} ${corner}${random.pick(['', ' of the page', ' corner'])}`;
    case 'part':
      return random.expand(
        '{in|from|within} the {sidebar|menu|modal|dialog|toolbar|list|navigation bar|form|header|table}',
      );
    case 'context':
      return random.expand('{for|for the|in the|next to|under|within the}') + ` ${quote(random, target.context, 0.6)}`;
  }
}

function quote(random: Random, words: string, probability: number): string {
  const mark = random.chance(probability) ? random.pick(["'", "'", '"']) : '';
  return mark + words + mark;
}

const FORMS: Partial<Record<Role, NamingForm>> = {
  link: 'link',
  tab: 'tab',
  field: 'field',
  checkbox: 'toggle',
  radio: 'toggle',
  select: 'select',
};

function fromTemplate(
  random: Random,
  form: NamingForm,
  { name, context }: Target,
  { language = 'en' }: Screen,
): string {
  return random
    .pick(wordingOf(language).naming[form])
    .replace('{name}', () => name)
    .replace('{item}', () => context);
}

/** Words that tell the element from its like in other rows. */
export function nameInRow(random: Random, target: Target, screen: Screen): string {
  if (target.name && random.chance(0.35)) return fromTemplate(random, 'inRow', target, screen);
  const noun = random.expand(target.written || target.role !== 'button' ? NOUNS[target.role] : '{icon|button}');
  const name = target.role === 'checkbox' && !target.written ? 'the' : quote(random, target.name, 0.4);
  const row = quote(random, target.context, 0.6);
  return `${name} ${noun} ${random.expand('{for|for the|in the row of|next to|under|on the|in the}')} ${row} ${random.expand('{|||row|item|card}')}`.trim();
}

/** Words that name the element by its label, as most agents do. */
export function nameTarget(random: Random, target: Target, screen: Screen): string {
  const words = target.name.split(' ');
  const name = words.slice(0, random.chance(0.25) ? random.int(2, 4) : 8).join(' ');
  if (random.chance(0.22)) return name;
  if (random.chance((screen.language ?? 'en') === 'en' ? 0.1 : 0.6))
    return fromTemplate(random, FORMS[target.role] ?? 'button', { ...target, name }, screen);
  // The step's goal in place of the element, as in "Confirm the removal of the 'Spring' theme".
  if (target.role === 'button' && random.chance(0.07)) {
    const object = quote(random, target.context || random.expand('{Spring|Main|Draft|Q3 plan|Default}'), 0.7);
    return `${name} ${random.expand('{the|the removal of the|changes to the|the new}')} ${object} ${random.expand('{item|entry|record|theme|}')}`;
  }
  const label = quote(random, random.chance(0.15) ? name.toLowerCase() : name, 0.5);
  const noun =
    !target.written && target.role === 'button' && random.chance(0.6) ? 'icon' : random.expand(NOUNS[target.role]);
  const phrase = random.chance(0.12)
    ? `${noun} ${random.expand('{labeled|with text|named|for}')} ${label}`
    : `${label} ${noun}`;
  const opening = random.expand('{||||||the|The|the|{Open|Select|Enable|Go to|Choose|Click on} the}');
  const purpose = random.chance(0.08)
    ? random.expand('to {continue|see the details|open it|apply the change|proceed}')
    : '';
  return [opening, phrase, whereabouts(random, target, screen), purpose].filter(Boolean).join(' ');
}

/** Any words that an agent might use for the element that it really hit. */
export function describeTarget(random: Random, target: Target, screen: Screen): string {
  const name = target.name.toLowerCase();
  const written = Object.values(wordingOf(screen.language ?? 'en').labels).map((labels) =>
    labels.map((label) => label.toLowerCase()),
  );
  const group =
    written.find((words) => words.includes(name)) ?? SYNONYMS.find((words) => words.includes(name.split(' ')[0]));
  switch (random.choose({ named: target.name ? 20 : 0, vague: 2.5, synonym: group ? 5 : 0, script: 0.5 })) {
    case 'named':
      return nameTarget(random, target, screen);
    case 'vague':
      return `${random.expand(VAGUE[target.role])} ${whereabouts(random, target, screen)}`.trim();
    case 'synonym':
      return `${random.pick(group ?? [])} ${random.expand(NOUNS[target.role])}`;
    case 'script':
      return random.expand(OTHER_SCRIPTS);
  }
}

/** How agents that state a goal speak of the element: with the value that they want, or the step's purpose. */
export function describeByGoal(random: Random, { type, target, text }: Move): string | undefined {
  if (!target?.name) return undefined;
  const name = quote(random, target.name.split(' ').slice(0, 5).join(' '), 0.3);
  const value = quote(random, text ?? random.expand('{About|High|Monthly|Large|Default|Archived|Dark}'), 0.9);
  if (type === 'type') return `${random.expand('{Set|Update|Change}')} the ${name} to ${value}`;
  if (type === 'select') return `${value} ${random.expand('{option in|from|as}')} the ${name} dropdown`;
  if (target.role === 'option' || target.role === 'radio')
    return `'${target.name}' as the ${random.expand('{priority|type|theme|status|layout|source}')}`;
  if (random.chance(0.5))
    return random
      .expand(
        `{Open|View|Go to|Check|Use|Navigate to|Switch to} {the|} # {|page|section|settings|details|tab} {||to find the information|and continue|first}`,
      )
      .replace('#', () => name);
  if (target.role === 'button' || target.role === 'field')
    return `${random.expand('{dropdown|dropdown menu|selector|control}')} to ${random.expand('{select|change it to|choose}')} ${value}`;
  return undefined;
}

/** Words for one element that give another as its place, which is then the one that gets hit. */
export function nameWithin(random: Random, meant: Target, hit: Target): string {
  const place = random.expand('{within the|in the|for the|next to|under}');
  return `${quote(random, meant.name, 0.8)} ${random.expand(NOUNS[meant.role])} ${place} ${quote(random, hit.name, 0.6)} ${random.expand('{section|row|item|}')}`;
}

/** One clause of a task. */
export function describeGoal(random: Random, { type, target, text }: Move): string {
  if (!target?.name) return '';
  const name = quote(random, target.name, 0.5);
  if (type === 'type' || type === 'select') return `${random.expand('{set|change}')} ${name} to "${text}"`;
  return `${random.expand(target.role === 'checkbox' ? '{tick|toggle|enable}' : '{open|go to|choose|use|click}')} ${name}`;
}
