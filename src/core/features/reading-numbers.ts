import { distanceTo, grow, shareInside } from '../pixels/rect.js';
import type { Action } from '../types.js';
import type { Naming } from './naming.js';
import { byName, flag, squash, type Numbers } from './numbers.js';
import type { ReadLine } from './observation.js';
import { PASSAGE_KINDS } from './passages.js';
import type { Scene } from './scene.js';
import type { Sought } from './sought.js';
import type { Agreement } from './word-numbers.js';

/** A read line, beside the action's words. */
export interface MatchedLine extends ReadLine {
  agreement: Agreement;
  naming: Naming;
}

const AGREEMENTS = ['labelInLine', 'lineInTarget', 'sameAsLabel', 'textInLine', 'lineInText'] as const;

export const isLegible = ({ words, confidence }: ReadLine): boolean => words.joined.length >= 2 && confidence > 0.75;
export const most = <Item>(items: Item[], valueOf: (item: Item) => number): number =>
  Math.max(0, ...items.map(valueOf));
const bestAgreements = (lines: MatchedLine[]): Numbers =>
  byName(AGREEMENTS, (name) => most(lines, ({ agreement }) => agreement[name]));
const naming = ({ agreement }: MatchedLine): number => Math.max(agreement.labelInLine, agreement.lineInTarget);

/** All the lines together: whether the element that was hit bears the action's words, and how much text is new. */
export function readingNumbers({ point, box }: Scene, sought: Sought, lines: MatchedLine[]): Numbers {
  const legible = lines.filter(isLegible);
  const aimedAt = legible.filter(({ kind }) => kind === 'aimed-at');
  const fresh = legible.filter(({ kind }) => kind === 'new');
  const nearness = (line: MatchedLine): number => (point ? Math.exp(-distanceTo(point, line.box) / 60) : 0);
  const own = aimedAt.filter((line) => (box && shareInside(line.box, grow(box, 4)) > 0.6) || nearness(line) > 0.9);
  const comparable = flag(sought.label.joined && !sought.isVague && !sought.unreadable.label);
  return {
    ...byName(PASSAGE_KINDS, (kind) => bestAgreements(lines.filter((line) => line.kind === kind))),
    nearest: bestAgreements(aimedAt.slice(0, 1)),
    own: bestAgreements(own),
    hasOwn: flag(own.length),
    ownUnnamed: comparable * flag(own.length) * (1 - most(own, naming)),
    aimedAtUnnamed: comparable * flag(aimedAt.length) * (1 - most(aimedAt, naming)),
    rivalLead: comparable * (most(aimedAt.slice(1), naming) - most(aimedAt.slice(0, 1), naming)),
    nearness: most(aimedAt.slice(0, 1), nearness),
    textNearPoint: most(
      fresh,
      (line) => nearness(line) * Math.max(line.agreement.textInLine, line.agreement.lineInText),
    ),
    newLines: squash(8 * fresh.length),
    // A page full of red lines has a red theme.
    redLines: squash(8 * fresh.filter(({ isRed }) => isRed).length),
  };
}

/** The line that is nearest the point against the others, and whether text that was entered shows. */
export function namingNumbers(action: Action, { text, unreadable }: Sought, lines: MatchedLine[]): Numbers {
  const earlier = lines.filter(({ kind, words }) => kind !== 'new' && words.joined.length >= 2);
  const fresh = lines.filter(({ kind }) => kind === 'new');
  const { weakestWord = 0, otherNumber = 0, besidePoint = 0 } = earlier.at(0)?.naming ?? {};
  const named = ({ naming }: MatchedLine): number => naming.weakestWord;
  const entered = flag((action.type === 'type' || action.type === 'select') && text.joined && !unreadable.text);
  const shown = most(fresh, ({ agreement, words }) =>
    Math.max(agreement.textInLine, words.joined.length >= 5 ? agreement.lineInText : 0),
  );
  return {
    weakestWord,
    otherNumber,
    besidePoint,
    rivalLead: Math.max(0, most(earlier.slice(1), named) - weakestWord),
    inNewLine: most(fresh, named),
    textShown: entered * shown,
    textMissing: entered * (1 - shown),
  };
}
