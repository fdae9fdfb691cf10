import { shareInside } from '../pixels/rect.js';
import { UNREADABLE } from '../reading/alphabet.js';
import { coverage, similarity } from '../text/match.js';
import type { Words } from '../text/words.js';
import { flag, squash, type Numbers } from './numbers.js';
import type { ReadPassage } from './observation.js';
import type { Sought } from './sought.js';

/** How a line agrees with the action's words, each from 0 to 1. */
export type Agreement = Record<'labelInLine' | 'lineInTarget' | 'sameAsLabel' | 'textInLine' | 'lineInText', number>;

export function agreementOf(line: Words, { label, target, text }: Sought): Agreement {
  return {
    labelInLine: coverage(label, line),
    lineInTarget: coverage(line, target),
    sameAsLabel: similarity(label, line),
    textInLine: coverage(text, line),
    lineInText: coverage(line, text),
  };
}

const inOtherFrame = ({ kind }: ReadPassage, all: ReadPassage[]): ReadPassage[] =>
  all.filter((other) => (other.kind === 'new') !== (kind === 'new'));

/** What stands in a line's place in the other frame. */
export function counterpartOf(passage: ReadPassage, all: ReadPassage[]): ReadPassage | undefined {
  return inOtherFrame(passage, all).find(
    ({ box }) => Math.max(shareInside(passage.box, box), shareInside(box, passage.box)) > 0.5,
  );
}

/** What a line says by itself, and beside its counterpart. */
export function wordNumbers(passage: ReadPassage, all: ReadPassage[]): Numbers {
  const { text, words, confidence } = passage;
  const counterpart = counterpartOf(passage, all);
  const others = inOtherFrame(passage, all).filter((other) => other !== counterpart);
  const digits = (line: string): string => line.replace(/\D/g, '');
  const counted =
    counterpart && digits(text) && digits(counterpart.text)
      ? Math.abs(Number(digits(text)) - Number(digits(counterpart.text)))
      : 0;
  return {
    confidence,
    length: squash(words.joined.length * 4),
    tooShort: flag(words.joined.length < 2),
    unreadable: flag(text.includes(UNREADABLE)),
    digits: digits(text).length / Math.max(text.length, 1),
    clock: flag(/\d:\d\d/.test(text)),
    decimal: flag(/\d\.\d|%/.test(text)),
    hasCounterpart: flag(counterpart),
    sameAsCounterpart: flag(counterpart?.text === text),
    likeCounterpart: counterpart ? similarity(words, counterpart.words) : 0,
    countedByOne: flag(counted === 1),
    countedByMore: flag(counted > 1),
    // A link's words that come back as a heading.
    likeAnother: Math.max(0, ...others.map((other) => similarity(words, other.words))),
  };
}

/** How much of some words is in the task, and how far along it they first stand. */
export function taskNumbers(words: Words, task: Words): Numbers {
  const at = words.joined.length > 2 ? task.joined.indexOf(words.joined.slice(0, 8)) : -1;
  return {
    share: words.list.filter((word) => task.list.includes(word)).length / Math.max(words.list.length, 1),
    found: flag(at >= 0),
    along: at < 0 ? 0 : Math.min(1, (at + words.joined.length) / task.joined.length),
  };
}
