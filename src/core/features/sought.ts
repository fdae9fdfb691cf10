import { asRead, isReadable } from '../reading/alphabet.js';
import type { Intent } from '../text/intent.js';
import { toWords, type Words } from '../text/words.js';

type Phrases = Record<'label' | 'text' | 'task', Words>;

/** An intent's words as the reader would spell them, to be sought among the lines that it read. */
export interface Sought extends Phrases, Pick<Intent, 'isQuoted' | 'isVague'> {
  target: Words;
  /** Whether these are in a script that the reader cannot read. */
  unreadable: { label: boolean; text: boolean };
  /** In their own scripts, to be compared with each other. */
  written: Phrases;
}

export function soughtOf({ target, label, text, task, isQuoted, isVague }: Intent): Sought {
  return {
    target: asRead(target),
    label: asRead(label),
    text: asRead(text),
    task: asRead(task),
    isQuoted,
    isVague,
    unreadable: { label: !isReadable(isQuoted ? label : target), text: !isReadable(text) },
    written: { label: toWords(label), text: toWords(text), task: toWords(task) },
  };
}
