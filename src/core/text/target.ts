import { toWords } from './words.js';

const LEADING = 'the a an this that of on to and or by as is it its my click tap press choose select';
const ONLY_LEADING = new Set(toWords(LEADING).list);
/** English words that describe a control without being written on it. Other languages are the text encoder's job. */
const DESCRIBING = new Set(
  toWords(`${LEADING} enable
  disable go open button link tab option item entry menu icon field input box text textarea area bar checkbox check
  toggle switch radio dropdown selector slider element control div span section row page label labeled labelled named
  with app first second third last other top bottom left right middle center corner blue green red round small primary
  main result card list`).list,
);
/** What follows one of these says where the control is, not what it says. */
const WHERE =
  /(?:,| (?:in|inside|within|for|from|at|under|below|above|near|next to|beside|on the|to the|as the|to see|to open)) /i;
const NAMED = /\b(?:labell?ed|named|called|titled|with(?: the)?(?: placeholder)? (?:text|label))\s(.+)/i;
/** An apostrophe is no quote, but scripts without spaces set their quotes right beside letters. */
const QUOTED = /(?<![\p{L}\d])['‘‚](.{1,80}?)['’‘](?![a-z])|["“„«「『【](.{1,80}?)["”“»」』】]/iu;

/** An agent's words for a control, taken apart. */
export interface Target {
  /** The part that should be written on the control, or be its name. */
  label: string;
  /** With the describing word before it, which may be part of it, as in "last name". */
  longLabel: string;
  /** What the words give as its row, card or section. */
  place: string;
  isQuoted: boolean;
  /** There are describing words only, such as "the first result". */
  isVague: boolean;
}

/** The words for the control itself, without those for where it is. */
export const subjectOf = (target: string): string => (NAMED.exec(target)?.[1] ?? target).split(WHERE)[0];

export function parseTarget(target: string): Target {
  const head = subjectOf(target);
  const isTelling = (word: string): boolean => toWords(word).list.some((part) => !DESCRIBING.has(part));
  const words = head.split(/\s+/);
  const telling = words.filter(isTelling);
  const quotation = QUOTED.exec(target);
  // In "the gear icon in 'Billing'", the quotation is the place and not the label.
  const isPlace = quotation && telling.length > 0 && WHERE.test(target.slice(0, quotation.index + 1));
  const quoted = isPlace ? undefined : (quotation?.[1] ?? quotation?.[2])?.trim();
  const rest = quoted ? target.replace(quotation![0], ' ') : target.slice(target.indexOf(head) + head.length);
  const [, ...wheres] = rest.split(WHERE);
  const [, single, double] = QUOTED.exec(rest) ?? [];
  const label = quoted || (telling.length > 0 ? telling.join(' ') : head);
  const before = quoted ? undefined : words[words.indexOf(telling[0]) - 1];
  return {
    place: single ?? double ?? wheres.join(' ').split(/\s+/).filter(isTelling).join(' '),
    label,
    longLabel: toWords(before ?? '').list.some((word) => !ONLY_LEADING.has(word)) ? `${before} ${label}` : label,
    isQuoted: !!quoted,
    isVague: target !== '' && !quoted && telling.length === 0,
  };
}
