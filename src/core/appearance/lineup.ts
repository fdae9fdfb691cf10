import { best } from '../features/scene.js';
import type { Plane } from '../pixels/plane.js';
import { area, around, centre, distanceTo, grow, overlaps, shareInside } from '../pixels/rect.js';
import type { Point, Rect } from '../types.js';
import { CONTRASTS, findShapes, isFigure, LARGEST_ICON, sideOf } from './figures.js';

export const MOST_RIVALS = 15;
const SEARCHED = { width: 1400, height: 1000 };
/** A figure up to this size is an icon, and words right beside it are its label. */
const ICON_SIDE = 36;
const LABEL_GAP = 11;

/** Where an action was aimed, in pixels of the plane. */
export interface Pointing {
  point: Point;
  /** The control that took it, and the page's other controls, where those are known. */
  box?: Rect;
  others?: Rect[];
}

/** The icon or picture that was hit, and those that the words might have meant instead, the nearest first. */
export interface Lineup {
  hit: Rect;
  rivals: Rect[];
}

function largestIn(box: Rect, shapes: Rect[]): Rect | undefined {
  return best(
    shapes.filter((shape) => shareInside(shape, box) > 0.7),
    area,
    1,
  )[0];
}

function shapeAt({ point, box }: Pointing, shapes: Rect[]): Rect | undefined {
  // A large box may be a canvas, with many controls drawn on it.
  const inBox = box && sideOf(box) <= 320 && largestIn(box, shapes);
  if (inBox && distanceTo(point, inBox) <= sideOf(inBox)) return inBox;
  const [nearest] = best(shapes, (shape) => -distanceTo(point, shape), 1);
  return nearest && distanceTo(point, nearest) <= Math.max(12, 0.3 * sideOf(nearest)) ? nearest : undefined;
}

function hasLabel(icon: Rect, shapes: Rect[]): boolean {
  const beside = grow(icon, LABEL_GAP, -icon.height / 4);
  return shapes.some((shape) => !isFigure(shape) && shape.height <= 24 && overlaps(shape, beside));
}

/** Undefined where the action reached words, a labelled icon or nothing at all. */
export function lineupOf(plane: Plane, aim: Pointing): Lineup | undefined {
  const nearAt = (contrast: number): Rect | undefined =>
    shapeAt(aim, findShapes(plane, around(aim.point, 240, 160), contrast));
  const [faint, strong] = [nearAt(CONTRASTS.faint), nearAt(CONTRASTS.strong)];
  const isPicture = faint && isFigure(faint) && sideOf(faint) > (strong && isFigure(strong) ? LARGEST_ICON : 32);
  // Most actions reach words, which a small window shows as well as the whole screen does.
  if (!isPicture && strong && !isFigure(strong) && strong.height <= 24) return undefined;

  const contrast = isPicture || !strong ? CONTRASTS.faint : CONTRASTS.strong;
  const shapes = findShapes(plane, around(aim.point, SEARCHED.width, SEARCHED.height), contrast);
  const hit = shapeAt(aim, shapes);
  if (!hit || !isFigure(hit) || (sideOf(hit) <= ICON_SIDE && hasLabel(hit, shapes))) return undefined;

  const isLike = (shape: Rect): boolean =>
    shape !== hit && isFigure(shape) && Math.abs(Math.log(sideOf(shape) / sideOf(hit))) <= Math.log(2.1);
  const controls = (aim.others ?? []).flatMap((box) => largestIn(box, shapes) ?? []).filter(isLike);
  const drawn = (): Rect[] =>
    shapes.filter((shape) => isLike(shape) && (sideOf(shape) > ICON_SIDE || !hasLabel(shape, shapes)));
  // Toolbars and grids are set in rows and columns.
  const closeness = (shape: Rect): number => {
    const [across, down] = [Math.abs(centre(shape).x - centre(hit).x), Math.abs(centre(shape).y - centre(hit).y)];
    return -Math.max(across, down) - 3 * Math.min(across, down);
  };
  return { hit, rivals: best(controls.length > 0 ? [...new Set(controls)] : drawn(), closeness, MOST_RIVALS) };
}
