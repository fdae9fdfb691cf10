// How the agent's words agree with a page's, letter for letter. An embedding barely tells "Invoice 15" from "Invoice 12".
import { bottom, centre, right } from '../pixels/rect.js';
import { toWords, type Words } from '../text/words.js';
import type { Control } from './signals.js';

const HAS_DIGIT = /\p{Nd}/u;
/** One letter of these scripts says about as much as two or three of an alphabet. */
const DENSE = /[\p{sc=Han}\p{sc=Hangul}]/gu;

const weightOf = (word: string): number =>
  HAS_DIGIT.test(word) ? 5 : Math.min(word.length + 1.5 * (word.match(DENSE)?.length ?? 0), 8);

/** From 0 to 1. It forgives the endings and the beginnings with which languages inflect a word, but no other digit. */
function likeness(a: string, b: string): number {
  if (a === b) return 1;
  if (HAS_DIGIT.test(a) || HAS_DIGIT.test(b))
    return a.match(/\p{Nd}+/u)?.[0] === b || b.match(/\p{Nd}+/u)?.[0] === a ? 0.8 : 0;
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  let shared = 0;
  while (shared < shorter.length && a[shared] === b[shared]) shared++;
  if (longer.endsWith(shorter) && longer.length - shorter.length <= 3) shared = shorter.length;
  const isStem = weightOf(shorter.slice(0, shared)) >= 4 && shared >= 0.75 * shorter.length;
  return isStem ? (0.9 * shared) / longer.length : 0;
}

/** The weight of those of `words` that stand in `text`. */
export function weightFound(words: Words, text: Words): number {
  return words.list.reduce(
    (sum, word) => sum + weightOf(word) * text.list.reduce((most, other) => Math.max(most, likeness(word, other)), 0),
    0,
  );
}

/** The share of `words` that stands in `text`. */
export function shareFound(words: Words, text: Words): number {
  const whole = words.list.reduce((sum, word) => sum + weightOf(word), 0);
  return whole > 0 ? weightFound(words, text) / whole : 0;
}

/** A symbol such as + is a name too, where it is all that a control says. */
export function wordsOf(text: string): Words {
  const words = toWords(text);
  const symbols = text.normalize('NFKC').match(/[\p{Sm}\p{So}]|(?<![\p{L}\p{N}])-(?![\p{L}\p{N}])/gu) ?? [];
  const list = [...words.list, ...symbols.map((symbol) => symbol.replace('−', '-'))];
  return { list, joined: words.joined || list.join('') };
}

export type Side = 'below' | 'above' | 'right' | 'left';

/** The nearest control on whose `side` this one lies. */
export function anchorOf(control: Control, side: Side, others: readonly Control[]): Control | undefined {
  const { box } = control;
  const isUpright = side === 'below' || side === 'above';
  const sign = side === 'below' || side === 'right' ? 1 : -1;
  const gapTo = (other: Control): number => {
    const isInLine = isUpright
      ? other.box.x < right(box) && box.x < right(other.box)
      : other.box.y < bottom(box) && box.y < bottom(other.box);
    const gap = sign * (isUpright ? centre(box).y - centre(other.box).y : centre(box).x - centre(other.box).x);
    return isInLine && gap > 4 ? gap : Infinity;
  };
  const nearest = Math.min(...others.map(gapTo));
  return nearest < Infinity ? others.find((other) => gapTo(other) === nearest) : undefined;
}
