import { shareInside } from '../pixels/rect.js';
import { spell } from '../reading/alphabet.js';
import { coverage, presence, similarity, toWords, type Words } from '../reading/match.js';
import type { Intent } from './intent.js';
import type { ReadPassage } from './passages.js';
import { flag, squash } from './place-numbers.js';

/** Cues that spare the model learning English from a few thousand steps. It learns what they are worth. */
const CUES = [
  'error fail invalid unable cannot couldnt denied wrong incorrect required problem sorry oops forbidden unavailable expired refused missing rejected declined blocked exceeded exception unexpected',
  'not no cant must please try too already maximum minimum limit warning',
  'loading wait moment processing saving sending connecting fetching',
  'success saved added updated created deleted removed copied sent done thank',
].map((words) => toWords(spell(words)).list);

/** How a line agrees with the action's words, each from 0 to 1. */
export interface Agreement {
  labelInLine: number;
  lineInTarget: number;
  sameAsLabel: number;
  textInLine: number;
  lineInText: number;
}

export function agreementOf(line: Words, { label, target, text }: Intent): Agreement {
  return {
    labelInLine: coverage(label, line),
    lineInTarget: coverage(line, target),
    sameAsLabel: similarity(label, line),
    textInLine: coverage(text, line),
    lineInText: coverage(line, text),
  };
}

export const cuesIn = (line: Words): number[] =>
  CUES.map((cues) => Math.max(...cues.map((cue) => presence(cue, line))));

/** What a line says by itself, and beside what stood in its place in the other frame. */
export function wordNumbers(passage: ReadPassage, words: Words, all: ReadPassage[]): number[] {
  const { text, rect, kind } = passage;
  const others = all.filter((other) => (other.kind === 'new') !== (kind === 'new'));
  const counterpart = others.find(
    (other) => Math.max(shareInside(rect, other.rect), shareInside(other.rect, rect)) > 0.5,
  );
  const digits = (line: string): string => line.replace(/\D/g, '');
  const counted =
    counterpart && digits(text) && digits(counterpart.text)
      ? Math.abs(Number(digits(text)) - Number(digits(counterpart.text)))
      : 0;
  return [
    passage.confidence,
    squash(words.joined.length * 4),
    flag(words.joined.length < 2),
    flag(text.includes('?')),
    digits(text).length / Math.max(text.length, 1),
    flag(/\d:\d\d/.test(text)),
    flag(/\d\.\d|%/.test(text)),
    flag(counterpart),
    flag(counterpart?.text === text),
    counterpart ? similarity(words, toWords(counterpart.text)) : 0,
    flag(counted === 1),
    flag(counted > 1),
    // A link's words that come back as a heading.
    Math.max(
      0,
      ...others.filter((other) => other !== counterpart).map((other) => similarity(words, toWords(other.text))),
    ),
  ];
}

/** How much of some words is in the task, and how far along it they first stand. */
export function taskNumbers(words: Words, { task }: Intent): number[] {
  const at = words.joined.length > 2 ? task.joined.indexOf(words.joined.slice(0, 8)) : -1;
  const inTask = words.list.filter((word) => task.list.includes(word)).length / Math.max(words.list.length, 1);
  return [inTask, flag(at >= 0), at < 0 ? 0 : Math.min(1, (at + words.joined.length) / task.joined.length)];
}
