import { isReadable } from '../reading/alphabet.js';
import type { Intent } from '../text/intent.js';
import { toWords, type Words } from '../text/words.js';

/** An intent's words, to be sought among the lines that were read. */
export interface Sought
  extends Record<'target' | 'label' | 'place' | 'text' | 'task', Words>, Pick<Intent, 'isQuoted' | 'isVague'> {
  /** Whether these are in a script that the reader cannot read. */
  unreadable: { label: boolean; text: boolean };
}

export function soughtOf({ target, label, place, text, task, isQuoted, isVague }: Intent): Sought {
  return {
    target: toWords(target),
    label: toWords(label),
    place: toWords(isReadable(place) ? place : ''),
    text: toWords(text),
    task: toWords(task),
    isQuoted,
    isVague,
    unreadable: { label: !isReadable(label), text: !isReadable(text) },
  };
}
