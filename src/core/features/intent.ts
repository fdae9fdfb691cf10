import { spell } from '../reading/alphabet.js';
import { toWords, type Words } from '../reading/match.js';
import type { Action } from '../types.js';

const LONGEST_PHRASE = 160;
const LONGEST_TASK = 400;

const wordSet = (words: string): Set<string> => new Set(toWords(spell(words)).list);
/** Words that describe an element without being written on it. */
const DESCRIBING = wordSet(`the a an this that of on to and or by as is it its my click tap press choose select enable
  disable go open button link tab option item entry menu icon field input box text textarea area bar checkbox check
  toggle switch radio dropdown selector slider element control div span section row page label labeled named with app
  first second third last other top bottom left right middle center corner blue green red round small primary main
  result card list`);
/** What follows one of these says where the element is, not what it says. */
const CONTEXT =
  /(?:,| (?:in|inside|within|for|from|at|under|below|above|near|next to|beside|on the|to the|as the|to see|to open)) /i;
const NAMED = /\b(?:labell?ed|named|called|titled|with(?: the)?(?: placeholder)? (?:text|label))\s(.+)/i;
const QUOTED = /(?:^|[^\p{L}\d])['"‘“「](.{1,80}?)['"’”」](?![a-z])/iu;

/** The action's and the task's words, spelt as the reader spells. */
export interface Intent {
  target: Words;
  /** The part of the target that should be written on the element. */
  label: Words;
  quoted: boolean;
  /** The target has describing words only, such as "the first result". */
  vague: boolean;
  /** The text typed or chosen, or the address opened. */
  text: Words;
  task: Words;
  /** Whether the target and the text are in a script that the reader cannot read. */
  foreign: [boolean, boolean];
}

export function readIntent(action: Action, task = ''): Intent {
  const target = (action.target ?? '').slice(0, LONGEST_PHRASE);
  const text = (action.text ?? action.url ?? '').slice(0, LONGEST_PHRASE);
  const head = toWords(spell((NAMED.exec(target)?.[1] ?? target).split(CONTEXT)[0]));
  const telling = head.list.filter((word) => !DESCRIBING.has(word));
  // In "the gear icon in 'Billing'", the quotation is the place and not the label.
  const quotation = QUOTED.exec(target);
  const isPlace = quotation && telling.length > 0 && CONTEXT.test(target.slice(0, quotation.index + 1));
  const quoted = isPlace ? undefined : quotation?.[1];
  return {
    target: toWords(spell(target)),
    label: quoted ? toWords(spell(quoted)) : telling.length > 0 ? toWords(telling.join(' ')) : head,
    quoted: quoted !== undefined,
    vague: target !== '' && !quoted && telling.length === 0,
    text: toWords(spell(text)),
    task: toWords(spell(task.slice(0, LONGEST_TASK))),
    foreign: [spell(quoted ?? target).includes('?'), spell(text).includes('?')],
  };
}
