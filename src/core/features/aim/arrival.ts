import { area, grow, shareInside } from '../../pixels/rect.js';
import { coverage, similarity } from '../../text/match.js';
import { squash, type Numbers } from '../numbers.js';
import { isLegible, most, type MatchedLine } from '../reading-numbers.js';
import { best, type Scene } from '../scene.js';
import type { Sought } from '../sought.js';
import { BEARS, fitOf, fitOfWords } from './fit.js';
import type { Shelf, ShelvedLine } from './shelf.js';

const LARGE_REGION = 40_000;

/** The tallest new lines, and of those the topmost. */
export function headingsOf(lines: MatchedLine[]): MatchedLine[] {
  const added = lines.filter((line) => line.change === 'added' && isLegible(line) && /\p{L}{2}/u.test(line.text));
  return best(added, ({ box }) => Math.log(box.height) - box.y / 1500, 3);
}

/** Whether the page or dialog that came is the one named. One that is not often bears another link's words. */
export async function arrivalNumbers(
  lines: MatchedLine[],
  scene: Scene,
  sought: Sought,
  shelf: Shelf,
): Promise<Numbers> {
  const headings = headingsOf(lines);
  const heading = headings.at(0);
  if (!heading) return {};
  const fitOfLine = ({ words }: ShelvedLine): number => fitOf(sought, words);
  const fit = most(headings, fitOfLine);
  const likeness = (line: ShelvedLine): number =>
    shareInside(line.box, grow(heading.box, 8)) > 0.5 ? 0 : similarity(heading.words, line.words);
  const isLarge = scene.regions.some((region) => area(region) > LARGE_REGION) || scene.regionCount > 4;
  if (isLarge && !scene.point && fit < BEARS)
    await shelf.seek(heading.words, undefined, (line) => likeness(line) > BEARS, 2);
  const added = lines.filter(({ change }) => change === 'added');
  return {
    present: 1,
    height: squash(heading.box.height),
    fit,
    anyFit: most(added, fitOfLine),
    inTarget: coverage(heading.words, sought.target),
    isText: fitOfWords(sought.text, heading.words),
    likeOtherLink: most(best(shelf.lines, likeness, 1), (link) => likeness(link) ** 2 * (1 - fitOfLine(link))),
  };
}
