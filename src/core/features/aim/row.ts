import { centre, distanceTo, offsetTo } from '../../pixels/rect.js';
import { coverage, similarity } from '../../text/match.js';
import { numbersIn } from '../../text/words.js';
import type { Point, Rect } from '../../types.js';
import { flag, squash, type Numbers } from '../numbers.js';
import { best } from '../scene.js';
import type { Sought } from '../sought.js';
import { BEARS, fitOfWords } from './fit.js';
import type { Shelf, ShelvedLine } from './shelf.js';

const ROW_BUDGET = 600;
const TWIN_BUDGET = 300;
const FOUND = 0.65;

/** A title stands in its control's row, or above it in a card. */
function gapOf(control: Point, title: Rect): number {
  const { x, y } = offsetTo(control, title);
  return Math.abs(y) < 4 ? Math.abs(x) / 40 : Math.abs(x) / 3 + (title.y > control.y ? 3 : 1) * Math.abs(y);
}

/** Whether the control that was hit belongs to the row or card that the words give as its place. */
export async function rowNumbers(
  anchor: Point | undefined,
  own: ShelvedLine | undefined,
  { place }: Sought,
  shelf: Shelf,
): Promise<Numbers> {
  if (!anchor || !place.joined) return {};
  // Row 15 is not row 12, however alike they are letter for letter.
  const fitOfLine = ({ words }: ShelvedLine): number =>
    fitOfWords(place, words) * (numbersIn(place).every((number) => words.joined.includes(number)) ? 1 : 0.5);
  const titles = shelf.boxes.filter(({ width, height }) => width > 1.5 * height);
  const nearest = best(titles, (box) => -gapOf(anchor, box), 6);
  await shelf.read(nearest, ROW_BUDGET);
  await shelf.seek(place, anchor, (line) => fitOfLine(line) > 0.9, 2);
  const title = best(shelf.lines, (line) => fitOfLine(line) - gapOf(anchor, line.box) / 8000, 1).at(0);
  if (!title || fitOfLine(title) < FOUND) return { sought: 1 };

  const isLikeOwn = (box: Rect): boolean =>
    !!own && Math.abs(box.width - own.box.width) <= 3 && Math.abs(box.height - own.box.height) <= 2;
  const gap = gapOf(own && distanceTo(anchor, own.box) < 12 ? centre(own.box) : anchor, title.box);
  const isCloser = (box: Rect): boolean => gapOf(centre(box), title.box) < gap - 4;
  await shelf.read(shelf.boxes.filter(isLikeOwn).filter(isCloser), TWIN_BUDGET);
  const offset = offsetTo(anchor, title.box);
  return {
    sought: 1,
    fit: fitOfLine(title),
    covered: coverage(place, title.words),
    near: Math.exp(-gap / 40),
    inRow: Math.exp(-Math.abs(offset.y) / 8),
    offsetX: squash(offset.x),
    offsetY: squash(offset.y),
    twinIsCloser: flag(
      own && shelf.lines.some(({ box, words }) => isCloser(box) && similarity(words, own.words) > BEARS),
    ),
  };
}
