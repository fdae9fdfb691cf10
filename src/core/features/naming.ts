import { right } from '../pixels/rect.js';
import { endOfMatch, presence } from '../text/match.js';
import { numbersIn, type Words } from '../text/words.js';
import type { Point, Rect } from '../types.js';
import { flag } from './numbers.js';
import type { Sought } from './sought.js';

/** What tells the element that was meant from one that is much like it, each from 0 to 1. */
export type Naming = {
  /** How well the label's least found word is found: "hide properties" is not "wiki properties". */
  weakestWord: number;
  /** Both have numbers, and they differ: ticket 15 is not ticket 12. */
  otherNumber: number;
  /** The label stands in the line, but not where the point is, as in a row of links. */
  besidePoint: number;
};

export function namingOf(line: Words, rect: Rect, { label }: Sought, point: Point | undefined): Naming {
  const weakestWord = label.list.length > 0 ? Math.min(...label.list.map((word) => presence(word, line))) : 0;
  const [wanted, shown] = [numbersIn(label), numbersIn(line)];
  let besidePoint = 0;
  if (point && weakestWord > 0.5 && point.x >= rect.x && point.x <= right(rect)) {
    const letter = rect.width / line.joined.length;
    const end = rect.x + letter * endOfMatch(label.joined, line);
    const gap = Math.max(point.x - end, end - letter * label.joined.length - point.x);
    besidePoint = Math.min(Math.max(gap / (3 * rect.height), 0), 1);
  }
  return {
    weakestWord,
    otherNumber: flag(shown.length > 0 && wanted.some((number) => !shown.includes(number))),
    besidePoint,
  };
}
