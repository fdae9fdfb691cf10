import { flag, type Numbers } from '../core/features/numbers.js';
import { SMALL_CHANGE } from '../core/features/passages.js';
import type { MatchedLine } from '../core/features/reading-numbers.js';
import { best, type Scene } from '../core/features/scene.js';
import type { Sought } from '../core/features/sought.js';
import { around, centre, distanceTo, shareInside } from '../core/pixels/rect.js';
import { affordable } from '../core/reading/budget.js';
import type { Reader } from '../core/reading/reader.js';
import { coverage, similarity } from '../core/text/match.js';
import { toWords } from '../core/text/words.js';
import type { Point, Rect } from '../core/types.js';
import { findLines } from './reading/lines.js';

const WINDOW = { width: 900, height: 520 };
const BUDGET = 1000;
const MOST_LINES = 12;
/** A letter's width, in heights of its line. */
const LETTER_WIDTH = 0.58;
const AGREES = 0.7;
const NOT_SOUGHT = { doubtful: 0, alike: 0, covered: 0, lead: 0, nearby: 0 };

/**
 * Where the element that reacted does not bear the action's label, looks for the label round about. Found on another
 * element, it means a miss; found nowhere, it may be the agent's own name for what it hit.
 */
export async function searchNumbers(
  scene: Scene,
  sought: Sought,
  lines: MatchedLine[],
  { read }: Reader,
): Promise<Numbers> {
  const { label, isVague, unreadable } = sought;
  const small = scene.regions.find(({ height }) => height <= SMALL_CHANGE);
  const anchor = scene.point ?? (small && centre(small));
  if (!anchor || !(scene.fresh ?? scene.moved) || !label.joined || isVague || unreadable.label) return NOT_SOUGHT;

  const known = lines.filter(({ kind }) => kind !== 'new');
  const own = known.find(({ kind }) => kind === (scene.point ? 'aimed-at' : 'replaced'));
  const doubtful = !own || own.agreement.labelInLine < AGREES;
  const others = known.filter((line) => line !== own).map(({ box, words }) => ({ box, words }));
  if (doubtful && others.every(({ words }) => similarity(label, words) < AGREES)) {
    const letters = label.joined.length + label.list.length - 1;
    const candidates = linesOfLength(scene, anchor, letters, known);
    const readings = candidates.length > 0 ? await read(candidates.map((box) => ({ plane: scene.before, box }))) : [];
    others.push(...readings.map(({ text }, i) => ({ box: candidates[i], words: toWords(text) })));
  }
  const [found] = best(others, ({ words }) => similarity(label, words) + coverage(label, words), 1);
  if (!found) return { ...NOT_SOUGHT, doubtful: flag(doubtful) };
  const alike = similarity(label, found.words);
  return {
    doubtful: flag(doubtful),
    alike,
    covered: coverage(label, found.words),
    lead: Math.max(0, alike - (own?.agreement.sameAsLabel ?? 0)) ** 2,
    nearby: alike * Math.exp(-distanceTo(anchor, found.box) / 60),
  };
}

/** Reading is dear, so a line's shape picks the few that could hold so many letters. */
function linesOfLength({ before }: Scene, anchor: Point, letters: number, known: MatchedLine[]): Rect[] {
  const unread = findLines(before, around(anchor, WINDOW.width, WINDOW.height)).filter((line) =>
    known.every(({ box }) => shareInside(line, box) < 0.5),
  );
  const promise = (line: Rect): number =>
    -3 * Math.abs(Math.log(line.width / line.height / (LETTER_WIDTH * letters))) - distanceTo(anchor, line) / 250;
  return affordable(best(unread, promise, MOST_LINES), BUDGET);
}
