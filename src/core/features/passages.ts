import { blockRect, forBlocks, FRESH, shareOfKind } from '../pixels/changes.js';
import { area, around, centre, distanceTo, grow, intersect, offsetTo, shareInside, union } from '../pixels/rect.js';
import { affordable } from '../reading/budget.js';
import type { Reader } from '../reading/reader.js';
import { rarities, styleOf, type Hue } from '../reading/style.js';
import type { Point, Rect } from '../types.js';
import { best, type Scene } from './scene.js';

export const PASSAGE_KINDS = ['aimed-at', 'replaced', 'new'] as const;

const BUDGETS = { 'aimed-at': 720, replaced: 480, new: 1700 };
const MOST_LINES = { 'aimed-at': 5, replaced: 4, new: 12 };
export const MOST_PASSAGES = Object.values(MOST_LINES).reduce((sum, count) => sum + count);
/** In line heights: about 40 letters. */
const LONGEST_LINE = 22;
/** A change no higher than this lies in one control or one row. */
export const SMALL_CHANGE = 72;

/** A line worth reading: in the before frame by the point or by a small change, or new in the after frame. */
export interface Passage {
  kind: (typeof PASSAGE_KINDS)[number];
  box: Rect;
  /** Of a new line: how few of the other new lines are set like it. */
  rarity?: ReturnType<typeof rarities>[number];
}

export function choosePassages(scene: Scene, reader: Reader): Passage[] {
  // Where nothing changed, no words could change the verdict.
  if (!scene.fresh && !scene.moved) return [];
  const aimedAt = withinBudget('aimed-at', linesByPoint(scene, reader));
  const unread = (line: Rect): boolean => aimedAt.every(({ box }) => shareInside(line, box) < 0.5);
  return [
    ...aimedAt,
    ...withinBudget('replaced', linesBySmallChanges(scene, reader).filter(unread)),
    ...newPassages(scene, reader),
  ];
}

function withinBudget(kind: Passage['kind'], lines: Rect[]): Passage[] {
  return affordable(lines, BUDGETS[kind])
    .slice(0, MOST_LINES[kind])
    .map((box) => ({ kind, box }));
}

/** Cuts a long line to the stretch that begins a little before `x`. */
function clip(line: Rect, x: number, lead: number): Rect {
  const width = Math.min(line.width, LONGEST_LINE * line.height);
  return { ...line, width, x: Math.round(Math.min(Math.max(x - width * lead, line.x), line.x + line.width - width)) };
}

/** Labels lie beside their control more often than above it, so distance across counts for less. */
export function labelDistance(point: Point, line: Rect): number {
  const { x, y } = offsetTo(point, line);
  return 0.25 * Math.abs(x) + (y > 0 ? 1.5 : 1) * Math.abs(y);
}

function linesByPoint({ before, point, box }: Scene, { findLines }: Reader): Rect[] {
  if (!point) return [];
  // A wide field's label stands by its left end, however far that is from the point.
  const start = box && box.width > 200 && box.height <= SMALL_CHANGE ? { x: box.x + 20, y: point.y } : point;
  const lines = findLines(before, union(around(point, 800, 200), around(start, 400, 200)));
  const closeness = (line: Rect): number =>
    (box && shareInside(line, box) > 0.7 ? 40 : 0) -
    Math.min(labelDistance(point, line), labelDistance(start, line)) -
    (line.width < 1.4 * line.height ? 12 : 0);
  return best(lines, closeness, 8).map((line) => clip(ownPart(line, box), point.x, 0.5));
}

/** Links set side by side make one line, of which the element's box holds its own words. */
function ownPart(line: Rect, box: Rect | undefined): Rect {
  const inside = box && intersect(line, grow(box, 1));
  if (!inside || inside.height < 0.7 * line.height || inside.width < 2 * line.height) return line;
  return { ...line, x: Math.round(inside.x), width: Math.floor(inside.width) };
}

function linesBySmallChanges({ before, regions }: Scene, { findLines }: Reader): Rect[] {
  const lines: Rect[] = [];
  for (const region of regions.filter(({ height }) => height <= SMALL_CHANGE).slice(0, 4)) {
    const middle = centre(region);
    const closeness = (line: Rect): number => 30 * shareInside(line, region) - labelDistance(middle, line);
    for (const line of best(findLines(before, grow(region, 180, 30)), closeness, regions.length > 2 ? 1 : 3)) {
      if (lines.every((other) => shareInside(line, other) < 0.5)) lines.push(clip(line, region.x, 0.4));
    }
  }
  return lines;
}

const ALARM: Record<Hue, number> = { red: 1, amber: 0.6, green: 0.3, blue: 0, grey: 0 };

function newPassages({ after, changes, regions, fresh, point }: Scene, { findLines }: Reader): Passage[] {
  if (!fresh) return [];
  const found = findLines(after, grow(fresh, 140, 16))
    .filter((rect) => shareOfKind(changes, rect, FRESH) > 0)
    .map((rect) => ({ rect, ...styleOf(after, rect) }))
    .filter(({ plainness }) => plainness > 0.3);
  const rarity = rarities(found);
  const lines = found.map((line, i) => ({ ...line, rarity: rarity[i] }));
  const interest = ({ rect, plainness, paperHue, inkHue, rarity }: (typeof lines)[number]): number => {
    const home = regions.findLast((region) => shareInside(rect, grow(region, 8)) > 0.5);
    const alarm = Math.max(ALARM[paperHue], ALARM[inkHue]);
    // A message is a sentence, set like nothing else on its page.
    const message =
      Math.min(rect.width / rect.height / 8, 1) * (2 * rarity.rarePaper + alarm * (2 + 3 * rarity.rareStyle));
    return (
      1.5 * Math.log(Math.min(rect.height, 30)) +
      (rect.width > 2 * rect.height ? 1.5 : 0) +
      shareOfKind(changes, rect, FRESH) +
      4 * plainness +
      message +
      (point ? 3 * Math.exp(-labelDistance(point, rect) / 30) : 0) +
      // Toasts, fields and banners are small regions of their own; titles come first in large ones.
      (home ? (area(home) < 60_000 ? 1 : Math.exp((home.y - rect.y) / 120)) : 0) -
      (0.7 * distanceTo({ x: after.width / 2, y: after.height / 4 }, rect)) / after.height
    );
  };
  const chosen = best(lines, interest, 24);
  const clipped = chosen.map(({ rect }) => {
    let firstChange = Infinity;
    forBlocks(changes, rect, (block) => {
      if (changes.kinds[block] === FRESH) firstChange = Math.min(firstChange, blockRect(changes, block).x);
    });
    return clip(rect, firstChange, 0.3);
  });
  return withinBudget('new', clipped).map((passage) => ({
    ...passage,
    rarity: chosen[clipped.indexOf(passage.box)].rarity,
  }));
}
