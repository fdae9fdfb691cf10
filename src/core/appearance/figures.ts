// Finds, from pixels alone, what may be an icon or a picture.
import { Components } from '../pixels/components.js';
import { boundsOf, difference, type Plane } from '../pixels/plane.js';
import { bottom, grow, intersect, right, union } from '../pixels/rect.js';
import type { Rect } from '../types.js';

/** A picture's outline may be faint. An icon's strokes are strong, and stronger than the border of its button. */
export const CONTRASTS = { faint: 24, strong: 60 };
const PLAIN = 12;
/** Below this, a box with something in it is as likely an icon as a button. */
const LEAST_FRAME = 30;
export const LARGEST_ICON = 48;
const LARGEST_PICTURE = 640;
const SMALLEST_FIGURE = 7;
const LARGEST_DOT = 9;
/** Bounds the work on a screen full of specks. */
const MOST_PIECES = 4000;

export const sideOf = ({ width, height }: Rect): number => Math.max(width, height);
const thicknessOf = ({ width, height }: Rect): number => Math.min(width, height);

/** A word is longer for its height than an icon or a picture is. A short one passes, and is told apart by its look. */
export function isFigure(shape: Rect): boolean {
  const side = sideOf(shape);
  return side >= SMALLEST_FIGURE && (side <= 32 || side <= (thicknessOf(shape) > 24 ? 3 : 1.8) * thicknessOf(shape));
}

/** Boxes round the icons, pictures and words in a part of a plane, without the buttons and cards that hold them. */
export function findShapes(plane: Plane, within: Rect, contrast = CONTRASTS.faint): Rect[] {
  const isRule = (piece: Rect): boolean => thicknessOf(piece) <= 4 && sideOf(piece) > 36;
  const pieces = findPieces(plane, intersect(within, boundsOf(plane)), contrast)
    .slice(0, MOST_PIECES)
    .filter((piece) => sideOf(piece) <= LARGEST_PICTURE && !isRule(piece) && !isFrame(plane, piece))
    .filter((piece) => thicknessOf(piece) <= 24 || isFigure(piece));
  return joinPieces(joinPieces(pieces));
}

function findPieces({ pixels, width }: Plane, within: Rect, contrast: number): Rect[] {
  const components = new Components(2, 1);
  const differs = (a: number, b: number): boolean => a !== b && difference(a, b) >= contrast;
  const end = right(within);
  for (let y = within.y + 1; y < bottom(within); y++) {
    for (let x = within.x + 1, i = y * width + x; x < end; x++, i++) {
      if (differs(pixels[i], pixels[i - 1]) || differs(pixels[i], pixels[i - width])) components.mark(x);
    }
    components.endRow();
  }
  // The last mark lies just past the ink.
  return components.boxes().map(({ x, y, width, height }) => ({
    x,
    y: y + within.y + 1,
    width: Math.max(width - 1, 1),
    height: Math.max(height - 1, 1),
  }));
}

/** The pixels along the middle of each side. Corners may be round. */
export function sidesOf({ pixels, width, height }: Plane, rect: Rect): number[] {
  const at = (x: number, y: number): number =>
    pixels[Math.min(Math.max(Math.round(y), 0), height - 1) * width + Math.min(Math.max(Math.round(x), 0), width - 1)];
  return [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8].flatMap((along) => {
    const [x, y] = [rect.x + along * (rect.width - 1), rect.y + along * (rect.height - 1)];
    return [at(x, rect.y), at(x, bottom(rect) - 1), at(rect.x, y), at(right(rect) - 1, y)];
  });
}

/** A button, field or card: four straight sides, and a plain margin inside them, which a photograph lacks. */
function isFrame(plane: Plane, piece: Rect): boolean {
  if (thicknessOf(piece) < (sideOf(piece) > LARGEST_ICON ? 20 : LEAST_FRAME)) return false;
  const [outside, rim, nearRim, margin] = [2, 0, -1, -4].map((by) => sidesOf(plane, grow(piece, by)));
  const isEdge = (pixel: number, i: number): boolean =>
    Math.max(difference(pixel, rim[i]), difference(pixel, nearRim[i])) >= PLAIN;
  const plain = margin.filter((pixel) => difference(pixel, margin[0]) < PLAIN);
  return outside.filter(isEdge).length >= 0.9 * outside.length && plain.length >= 0.8 * margin.length;
}

/** Strokes of one icon lie within its square, so joining them hardly makes it larger. Dots are the exception. */
function belongTogether(a: Rect, b: Rect): boolean {
  const gap = Math.max(a.x - right(b), b.x - right(a), a.y - bottom(b), b.y - bottom(a));
  if (gap > 10) return false;
  // Two whole figures may stand close.
  if (gap >= 0 && Math.min(thicknessOf(a), thicknessOf(b)) >= 20) return false;
  const [side, larger] = [sideOf(union(a, b)), Math.max(sideOf(a), sideOf(b))];
  if (gap <= 2 || gap <= 0.04 * Math.min(larger, 4 * thicknessOf(a), 4 * thicknessOf(b))) return true;
  if (side > LARGEST_ICON) return false;
  const areDots =
    Math.max(thicknessOf(a), thicknessOf(b)) <= LARGEST_DOT && Math.min(sideOf(a), sideOf(b)) <= LARGEST_DOT;
  return areDots ? side <= 30 && gap <= 8 : side <= 1.35 * larger + 1 || (gap <= 4 && side <= 30);
}

function joinPieces(pieces: Rect[]): Rect[] {
  const finished: Rect[] = [];
  let open: Rect[] = [];
  for (let piece of pieces.sort((a, b) => a.y - b.y)) {
    const top = piece.y;
    open = open.filter((other) => {
      if (bottom(other) + 10 < top) finished.push(other);
      else if (belongTogether(piece, other)) piece = union(piece, other);
      else return true;
      return false;
    });
    open.push(piece);
  }
  return [...finished, ...open];
}
