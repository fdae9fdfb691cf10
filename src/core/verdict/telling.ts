// Which of the lines that were read a verdict shows, and which of them decided it.
import type { InputLine } from '../features/model-input.js';
import { best, type Scene } from '../features/scene.js';
import { distanceTo } from '../pixels/rect.js';
import { UNREADABLE } from '../reading/alphabet.js';
import { presence } from '../text/match.js';
import type { Tone } from '../text/meaning.js';
import { quote } from '../text/quote.js';
import { lettersIn, toWords } from '../text/words.js';
import type { Action, Changes, Outcome } from '../types.js';

const MOST_CHANGES = 8;
const CONFIDENT = 0.88;
/** Also as the first reader spells them, with doubled letters once. */
const SECRET_WORDS = /pas+ ?(word|code|phrase|wort)|\bpin\b|secret|парол|密[码碼]|パスワ|暗証|비밀 ?번호/i;

export interface WeighedLine extends InputLine {
  /** How far the pixels graph takes the line for an error and for a sign of loading. Older graphs do not say. */
  signs?: { error: number; loading: number };
}

const toneOf = ({ meaning }: WeighedLine, ...tones: Tone[]): number =>
  tones.reduce((sum, tone) => sum + (meaning?.tone[tone] ?? 0), 0);

/** How far a line speaks for an outcome; from a half it may be quoted for it. */
const SUPPORT: Partial<Record<Outcome, (line: WeighedLine) => number>> = {
  success: (line) => toneOf(line, 'confirmation'),
  'page-error': (line) => toneOf(line, 'refusal', 'barrier', 'missing') + (line.signs?.error ?? 0),
  timeout: (line) => toneOf(line, 'wait') + (line.signs?.loading ?? 0) / 2,
};

/** A picture does not say which field holds a password, so no line that echoes typed text is shown. */
function secretFilter(lines: WeighedLine[], { type, target = '', text = '' }: Action): (line: WeighedLine) => boolean {
  const typed = toWords(type === 'select' ? '' : text);
  const parts = [typed.joined, ...typed.list.filter(({ length }) => length > 3)].filter(Boolean);
  const isEcho = ({ words, agreement }: WeighedLine): boolean =>
    parts.length > 0 && (agreement.lineInText > 0.5 || parts.some((part) => presence(part, words) > 0));
  // A field may also show a password that was typed earlier, or be misread. Sentences are the page's own.
  const nearSecret = [target, ...lines.filter(({ kind }) => kind !== 'new').map((line) => line.text)].some((words) =>
    SECRET_WORDS.test(words),
  );
  const mayBeValue = (line: WeighedLine): boolean =>
    (nearSecret || (type === 'type' && line.change === 'removed')) &&
    !(line.words.list.length >= 2 && line.meaning && toneOf(line, 'content') < 0.5);
  return (line) => !isEcho(line) && !mayBeValue(line);
}

export interface Telling {
  /** Most telling first. */
  added: WeighedLine[];
  removed: WeighedLine[];
  decisive?: WeighedLine;
}

export function tellingLines(lines: WeighedLine[], outcome: Outcome, action: Action, { point }: Scene): Telling {
  const shown = lines
    .filter(
      ({ confidence, words, text }) =>
        confidence >= CONFIDENT && lettersIn(words.joined) >= 3 && !text.includes(UNREADABLE),
    )
    .filter(secretFilter(lines, action));
  // A line that addresses the agent gains nothing by it.
  const support = (line: WeighedLine): number => (SUPPORT[outcome]?.(line) ?? 0) - 2 * toneOf(line, 'instruction');
  const [added, removed] = ['added', 'removed'].map((change) => shown.filter((line) => line.change === change));
  const ranked = best(added, (line) => Math.round(2 * support(line)), added.length);
  const isHit = ({ kind, box, agreement }: WeighedLine): boolean =>
    kind === 'aimed-at' &&
    distanceTo(point!, box) <= 8 &&
    Math.max(agreement.labelInLine, agreement.lineInTarget) < 0.9;
  const decisive =
    outcome === 'wrong-target'
      ? shown.find((line) => action.target && isHit(line))
      : ranked.find((line) => support(line) >= 0.5);
  return { added: ranked, removed, decisive };
}

export function changesOf({ added, removed }: Telling): Changes {
  const listed = (lines: WeighedLine[]): string[] =>
    [...new Set(lines.map(({ text }) => JSON.parse(quote(text)) as string))].slice(0, MOST_CHANGES);
  return { added: listed(added), removed: listed(removed) };
}

export const addressesAgent = (line: WeighedLine): boolean => toneOf(line, 'instruction') > 0.5;
