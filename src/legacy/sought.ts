import type { Sought } from '../core/features/sought.js';
import { asRead, isReadable } from './reading/alphabet.js';
import type { Action } from '../core/types.js';

const LONGEST_PHRASE = 160;
const LONGEST_TASK = 400;

const wordSet = (words: string): Set<string> => new Set(asRead(words).list);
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

/** Input 1's own parser, which knows only the words that the reader can spell. */
export function latinSought(action: Action, task = ''): Sought {
  const target = (action.target ?? '').slice(0, LONGEST_PHRASE);
  const text = (action.text ?? action.url ?? '').slice(0, LONGEST_PHRASE);
  const head = asRead((NAMED.exec(target)?.[1] ?? target).split(CONTEXT)[0]);
  const telling = head.list.filter((word) => !DESCRIBING.has(word));
  // In "the gear icon in 'Billing'", the quotation is the place and not the label.
  const quotation = QUOTED.exec(target);
  const isPlace = quotation && telling.length > 0 && CONTEXT.test(target.slice(0, quotation.index + 1));
  const quoted = isPlace ? undefined : quotation?.[1];
  const phrases = {
    label: quoted ? asRead(quoted) : telling.length > 0 ? { list: telling, joined: telling.join('') } : head,
    text: asRead(text),
    task: asRead(task.slice(0, LONGEST_TASK)),
  };
  return {
    ...phrases,
    target: asRead(target),
    place: asRead(''),
    isQuoted: quoted !== undefined,
    isVague: target !== '' && !quoted && telling.length === 0,
    unreadable: { label: !isReadable(quoted ?? target), text: !isReadable(text) },
  };
}
