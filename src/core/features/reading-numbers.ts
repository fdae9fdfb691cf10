import { distanceTo, grow, shareInside } from '../pixels/rect.js';
import { redness } from '../pixels/statistics.js';
import type { Words } from '../reading/match.js';
import type { Action } from '../types.js';
import type { Intent } from './intent.js';
import type { Naming } from './naming.js';
import { PASSAGE_KINDS, type ReadPassage } from './passages.js';
import { flag, squash } from './place-numbers.js';
import type { Scene } from './scene.js';
import type { Agreement } from './word-numbers.js';

export interface Line extends ReadPassage {
  words: Words;
  agreement: Agreement;
  naming: Naming;
  cues: number[];
}

const AGREEMENTS = ['labelInLine', 'lineInTarget', 'sameAsLabel', 'textInLine', 'lineInText'] as const;

const most = (lines: Line[], valueOf: (line: Line) => number): number => Math.max(0, ...lines.map(valueOf));
const bestAgreements = (lines: Line[]): number[] =>
  AGREEMENTS.map((name) => most(lines, ({ agreement }) => agreement[name]));
const naming = ({ agreement }: Line): number => Math.max(agreement.labelInLine, agreement.lineInTarget);

/** All the lines together: whether the element that was hit bears the action's words, and what the new text says. */
export function readingNumbers({ after, point, box }: Scene, intent: Intent, lines: Line[]): number[] {
  const legible = lines.filter(({ words, confidence }) => words.joined.length >= 2 && confidence > 0.75);
  const aimedAt = legible.filter(({ kind }) => kind === 'aimed-at');
  const fresh = legible.filter(({ kind }) => kind === 'new');
  const nearness = ({ rect }: Line): number => (point ? Math.exp(-distanceTo(point, rect) / 60) : 0);
  const own = aimedAt.filter((line) => (box && shareInside(line.rect, grow(box, 4)) > 0.6) || nearness(line) > 0.9);
  const comparable = flag(intent.label.joined && !intent.vague && !intent.foreign[0]);
  const red = ({ rect }: Line): number => flag(redness(after, rect) > 0.08);
  return [
    ...PASSAGE_KINDS.flatMap((kind) => bestAgreements(lines.filter((line) => line.kind === kind))),
    ...bestAgreements(aimedAt.slice(0, 1)),
    ...bestAgreements(own),
    flag(own.length),
    comparable * flag(own.length) * (1 - most(own, naming)),
    comparable * flag(aimedAt.length) * (1 - most(aimedAt, naming)),
    comparable * (most(aimedAt.slice(1), naming) - most(aimedAt.slice(0, 1), naming)),
    most(aimedAt.slice(0, 1), nearness),
    most(fresh, (line) => nearness(line) * Math.max(line.agreement.textInLine, line.agreement.lineInText)),
    squash(8 * fresh.length),
    // A page full of red lines has a red theme.
    squash(8 * fresh.filter(red).length),
    ...lines[0].cues.flatMap((_, cue) => [
      most(fresh, ({ cues }) => cues[cue]),
      most(fresh, (line) => line.cues[cue] * red(line)),
    ]),
  ];
}

/** The line that is nearest the point against the others, and whether text that was entered shows. */
export function namingNumbers(action: Action, { text, foreign }: Intent, lines: Line[]): number[] {
  const [own, ...others] = lines.filter(({ kind, words }) => kind !== 'new' && words.joined.length >= 2) as [
    Line | undefined,
    ...Line[],
  ];
  const fresh = lines.filter(({ kind }) => kind === 'new');
  const { weakestWord = 0, otherNumber = 0, besidePoint = 0 } = own?.naming ?? {};
  const named = ({ naming }: Line): number => naming.weakestWord;
  const entered = flag((action.type === 'type' || action.type === 'select') && text.joined && !foreign[1]);
  const shown = most(fresh, ({ agreement, words }) =>
    Math.max(agreement.textInLine, words.joined.length >= 5 ? agreement.lineInText : 0),
  );
  return [
    weakestWord,
    otherNumber,
    besidePoint,
    Math.max(0, most(others, named) - weakestWord),
    most(fresh, named),
    entered * shown,
    entered * (1 - shown),
  ];
}
