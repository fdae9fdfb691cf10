// Where the action's words stand on the page, beside where the action went. It compares, and the network decides.
import { FRESH, shareOfKind } from '../../pixels/changes.js';
import { bottom, centre, distanceTo, grow, offsetTo, shareInside } from '../../pixels/rect.js';
import type { Reader } from '../../reading/reader.js';
import { coverage, similarity } from '../../text/match.js';
import type { Words } from '../../text/words.js';
import type { Point, Rect } from '../../types.js';
import { flag, squash, type Numbers } from '../numbers.js';
import { labelDistance, SMALL_CHANGE } from '../passages.js';
import type { MatchedLine } from '../reading-numbers.js';
import { best, type Scene } from '../scene.js';
import type { Sought } from '../sought.js';
import { arrivalNumbers, headingsOf } from './arrival.js';
import { BEARS, fitOf } from './fit.js';
import { rowNumbers } from './row.js';
import { Shelf, type ShelvedLine } from './shelf.js';

export interface Aim {
  numbers: Numbers;
  /** The line that stands for the control that reacted, and its neighbours. */
  own?: ShelvedLine;
  rivals: ShelvedLine[];
  /** Of the page or dialog that came. */
  heading?: ShelvedLine;
  /** Where the label stands in the before frame. */
  named?: Rect;
  /** Whether letters alone leave open what was hit. */
  isInDoubt: boolean;
}

interface Search {
  scene: Scene;
  sought: Sought;
  shelf: Shelf;
  /** Where the action went. */
  anchor?: Point;
  own?: ShelvedLine;
}

const ON_LINE = 5;
const FOUND = 0.6;
const MOST_RIVALS = 3;
const SCRIPTS = [/[a-z]/, /\p{sc=Cyrillic}/u, /\p{sc=Hangul}/u, /\p{L}/u];

const isText = ({ words, confidence }: ShelvedLine): boolean => words.joined.length >= 2 && confidence > 0.6;
const scriptOf = ({ joined }: Words): number => SCRIPTS.findIndex((script) => script.test(joined));

function ownNumbers({ scene, sought, anchor, own }: Search): Numbers {
  if (!own || !anchor) return {};
  const { label, target } = sought;
  return {
    present: 1,
    touched: flag(distanceTo(anchor, own.box) <= ON_LINE),
    inBox: scene.box ? shareInside(own.box, grow(scene.box, 4)) : 0,
    near: Math.exp(-labelDistance(anchor, own.box) / 20),
    confidence: own.confidence,
    length: squash(4 * own.words.joined.length),
    sameScript: flag(scriptOf(own.words) === scriptOf(label)),
    fit: fitOf(sought, own.words),
    same: similarity(label, own.words),
    holdsLabel: coverage(label, own.words),
    inTarget: coverage(own.words, target),
  };
}

/** How far a line is placed as a field's label is: over its left end, or beside it. */
function captionNumbers(line: Rect, { scene, anchor }: Search): Numbers {
  const isAround = (region: Rect): boolean => !!anchor && distanceTo(anchor, region) <= 24 && region.height <= 300;
  const control = scene.box ?? scene.regions.find(isAround);
  if (!control) return {};
  const [under, across] = [control.y - bottom(line), offsetTo(centre(line), control)];
  return {
    overControl:
      flag(under > -4) * Math.exp(-Math.max(under, 0) / (2 * line.height) - Math.abs(control.x - line.x) / 60),
    besideControl: flag(across.y === 0) * Math.exp(-Math.max(Math.abs(across.x) - line.width / 2, 0) / 120),
  };
}

/** The line that bears the label best: how it lies to the action and to what changed. */
function namedNumbers(named: ShelvedLine, { scene, sought, shelf, anchor, own }: Search): Numbers {
  const { box, words } = named;
  const offset = anchor && offsetTo(anchor, box);
  const isNearer = (line: ShelvedLine): boolean =>
    isText(line) && !!anchor && labelDistance(anchor, line.box) < labelDistance(anchor, box) - 2;
  const toChange = Math.min(...scene.regions.map((region) => labelDistance(centre(box), region)));
  return {
    fit: fitOf(sought, words),
    same: similarity(sought.label, words),
    lead: fitOf(sought, words) - (own ? fitOf(sought, own.words) : 0),
    isOwn: flag(named === own),
    twins: squash(8 * shelf.lines.filter((line) => line !== named && similarity(line.words, words) > BEARS).length),
    near: anchor ? Math.exp(-distanceTo(anchor, box) / 60) : 0,
    inRow: offset ? Math.exp(-Math.abs(offset.y) / 8) : 0,
    offsetX: squash(offset?.x ?? 0),
    offsetY: squash(offset?.y ?? 0),
    nearerLines: Math.min(shelf.lines.filter(isNearer).length, 3) / 3,
    changed: shareOfKind(scene.changes, grow(box, 4), FRESH),
    nearChange: Math.exp(-toChange / 20),
  };
}

export async function findAim(scene: Scene, sought: Sought, lines: MatchedLine[], reader: Reader): Promise<Aim> {
  const { label, isVague, unreadable } = sought;
  if (!(scene.fresh ?? scene.moved) || !label.joined || isVague || unreadable.label)
    return { numbers: {}, rivals: [], isInDoubt: false };
  const earlier = lines.filter(({ kind }) => kind !== 'new');
  const shelf = new Shelf(scene, reader, earlier);
  // Without a point, a small change shows where the action went.
  const small = scene.regions.find(({ height }) => height <= SMALL_CHANGE);
  const anchor = scene.point ?? (small && centre(small));
  const closeness = (line: ShelvedLine): number =>
    (scene.box && shareInside(line.box, grow(scene.box, 4)) > 0.6 ? 30 + 20 * fitOf(sought, line.words) : 0) -
    (anchor ? labelDistance(anchor, line.box) : 0);
  const nearest = best(shelf.lines.filter(isText), closeness, 1 + MOST_RIVALS);
  const own = anchor && nearest.at(0);
  await shelf.seek(label, anchor, ({ words }) => fitOf(sought, words) >= BEARS);

  const preference = (line: ShelvedLine): number => fitOf(sought, line.words) + closeness(line) / 4000;
  const named = best(shelf.lines, preference, 1).find(({ words }) => fitOf(sought, words) >= FOUND);
  const search = { scene, sought, shelf, anchor, own };
  const isSettled = named && fitOf(sought, named.words) >= BEARS;
  return {
    numbers: {
      compared: 1,
      own: ownNumbers(search),
      named: named ? { ...namedNumbers(named, search), ...captionNumbers(named.box, search) } : {},
      arrival: await arrivalNumbers(lines, scene, sought, shelf),
      row: await rowNumbers(anchor, own, sought, shelf),
    },
    own,
    rivals: nearest.slice(1),
    heading: headingsOf(lines).at(0),
    named: named?.box,
    isInDoubt: !isSettled || (!scene.point && named !== own),
  };
}

/** How a view or a line lies to the label. Where the action has no point, this stands in for one. */
export function nearNamed({ named }: Aim, rect: Rect): Numbers {
  if (!named) return {};
  const distance = labelDistance(centre(named), rect);
  return { near: Math.exp(-distance / 20), far: squash(distance), small: Math.exp(-distance / 20 - rect.height / 100) };
}
