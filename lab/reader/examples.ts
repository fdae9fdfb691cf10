import type { Plane } from '../../src/core/pixels/plane.js';
import { bottom, centre, right, scaleRect, union } from '../../src/core/pixels/rect.js';
import { ALPHABET, isWide, UNREADABLE, WIDE } from '../../src/core/reading/alphabet.js';
import { cutGlyph, cutStrip, STRIP_HEIGHT } from '../../src/core/reading/strip.js';
import { fold } from '../../src/core/text/words.js';
import type { Rect } from '../../src/core/types.js';
import type { Random } from '../support/random.js';
import type { Drawn, Line } from './draw.js';

/** How far the middle of a CJK character lies above the baseline, in ems. */
const MIDDLE = 0.37;

export interface Example {
  ink: Uint8Array;
  label: unknown;
}

/** A drawn line in a picture that was shrunk by `scale`. */
export type Placed = Line & Drawn & { plane: Plane; scale: number };

function spell(piece: string): string[] {
  if ([...piece].length > 1) return [UNREADABLE];
  if (isWide(piece)) return [WIDE];
  const plain = fold(piece)
    .replace(/[“”„«»「」]/, '"')
    .replace(/\p{Pd}/u, '-');
  return [...plain].flatMap((letter) => (ALPHABET.includes(letter) ? letter : /\p{L}/u.test(letter) ? UNREADABLE : []));
}

/** A box as the line finder might give it: a pixel off, with an icon or an underline, or stretched by a neighbour. */
function roughBox(random: Random, line: Placed): Rect | undefined {
  const { iconBox, size, scale } = line;
  let box = line.box && iconBox && random.chance(0.85) ? union(line.box, iconBox) : (line.box ?? iconBox);
  if (!box) return undefined;
  const reach = (y: number): Rect => union(box!, { ...box!, y, height: 0 });
  if (line.underline && random.chance(0.6)) box = reach(line.baseline + line.underline + 1);
  if (random.chance(0.12)) box = reach(box.y - random.between(0, 0.3) * size);
  if (random.chance(0.12)) box = reach(bottom(box) + random.between(0, 0.3) * size);
  box = scaleRect(box, scale);
  const slip = (): number => random.pick([0, 0, 0, 0, 0, 0, 0.5, 1, 1, -1]) + random.between(-0.3, 0.3);
  const [x, y] = [Math.round(box.x - slip()), Math.round(box.y - slip())];
  const [width, height] = [Math.round(right(box) + slip()) - x, Math.round(bottom(box) + slip()) - y];
  return height >= 0.45 * size * scale && height >= 5 && width >= 2 ? { x, y, width, height } : undefined;
}

/** The strip, each class with its first and last pixel there, and the place of CJK characters in strip heights. */
export function lineExamples(random: Random, line: Placed): Example[] {
  const box = roughBox(random, line);
  if (!box) return [];
  const { ink, width, source } = cutStrip(line.plane, box);
  const inStrip = (x: number): number => Math.round((10 * width * (x * line.scale - source.x)) / source.width) / 10;
  const letters = line.pieces.flatMap((piece, i) => {
    const spelt = spell(piece);
    const step = (line.edges[i + 1] - line.edges[i]) / spelt.length;
    return spelt.map((letter, n) => [
      ALPHABET.indexOf(letter),
      inStrip(line.edges[i] + n * step),
      inStrip(line.edges[i] + (n + 1) * step),
    ]);
  });
  const middle = ((line.baseline - MIDDLE * line.size) * line.scale - centre(source).y) / source.height;
  return [
    { ink, label: { width: ink.length / STRIP_HEIGHT, letters, middle, em: (line.size * line.scale) / source.height } },
  ];
}

/** Each CJK character, cut as far off as the line network may place it. An icon has the empty label. */
export function glyphExamples(random: Random, line: Placed): Example[] {
  const { plane, size, scale, edges, iconBox } = line;
  const slip = (most: number): number => (random.between(-most, most) + random.between(-most, most)) / 2;
  const cut = (x: number, label: string): Example => ({
    label,
    ink: cutGlyph(plane, {
      x: (x + slip(0.09) * size) * scale,
      y: (line.baseline - (MIDDLE + slip(0.07)) * size) * scale,
      em: size * scale * (1 + slip(0.1)),
    }),
  });
  const glyphs = line.pieces.flatMap((piece, i) => (isWide(piece) ? cut((edges[i] + edges[i + 1]) / 2, piece) : []));
  return iconBox ? [...glyphs, cut(centre(iconBox).x, '')] : glyphs;
}
