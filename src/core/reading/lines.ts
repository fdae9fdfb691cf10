import { boundsOf, type Plane } from '../pixels/plane.js';
import { bottom, intersect, right, union } from '../pixels/rect.js';
import type { Rect } from '../types.js';
import { findBlobs, MOST_HEIGHT, type Blob } from './blobs.js';

const LEAST_HEIGHT = 5;
/** No two lines of readable text fit in this height. */
const ONE_LINE = 17;
const BAND_HEIGHT = 16;
/** How far apart the parts of one character can be. */
const REACH = 10;

type Rule = (tall: Blob, short: Blob, gap: number, shared: number) => boolean;

/** Boxes round whatever looks like a line of text. Icons pass too; the reader says nothing for them. */
export function findLines(plane: Plane, within: Rect): Rect[] {
  const [x, y] = [Math.floor(within.x), Math.floor(within.y)];
  const whole = { x, y, width: Math.ceil(right(within)) - x, height: Math.ceil(bottom(within)) - y };
  const window = intersect(whole, boundsOf(plane));
  if (window.width === 0 || window.height === 0) return [];
  // Words are built first, so that what stands beside them is compared with their height and not with a letter's.
  return [inOneWord, inOneCharacter, inOneLine, inOneLine]
    .reduce(join, findBlobs(plane, window))
    .filter(({ width, height }) => height >= LEAST_HEIGHT && width >= 3)
    .map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/** Sweeps from left to right, and unites the blobs that a rule says belong together. */
function join(blobs: Blob[], belong: Rule): Blob[] {
  const finished: Blob[] = [];
  // Those still within reach, by the band that their top lies in, so that a dotted background costs little.
  const bands: Blob[][] = [];
  const bandAt = (y: number): number => Math.max(Math.floor(y / BAND_HEIGHT), 0);
  let tallest = 0;
  for (let blob of blobs.sort((a, b) => a.x - b.x)) {
    const start = blob.x;
    for (let band = bandAt(blob.y - tallest - REACH); band <= bandAt(bottom(blob) + REACH); band++) {
      const open = (bands[band] ??= []);
      for (let i = open.length - 1; i >= 0; i--) {
        const other = open[i];
        const gap = start - right(other);
        if (gap > other.height + REACH) finished.push(other);
        else {
          const both = united(other, blob, gap, belong);
          if (!both) continue;
          blob = both;
        }
        open[i] = open[open.length - 1];
        open.pop();
      }
    }
    (bands[bandAt(blob.y)] ??= []).push(blob);
    tallest = Math.max(tallest, blob.height);
  }
  return finished.concat(bands.flat());
}

function united(first: Blob, second: Blob, gap: number, belong: Rule): Blob | undefined {
  const shared = Math.min(bottom(first), bottom(second)) - Math.max(first.y, second.y);
  if (shared < -REACH || first.height + second.height - shared > MOST_HEIGHT) return undefined;
  const isTaller = first.height > second.height;
  if (!belong(isTaller ? first : second, isTaller ? second : first, gap, shared)) return undefined;
  const { x, y, width, height } = union(first, second);
  return { x, y, width, height, contrast: Math.max(first.contrast, second.contrast) };
}

const isWord = ({ width, height }: Rect): boolean => height >= 6 && width >= 1.4 * height;
/** A JPEG's speck, or a piece of a pale border. */
const isStray = (blob: Blob, beside: Blob): boolean =>
  blob.height > 1.2 * beside.height + 2 && beside.height >= 7
    ? blob.contrast < 0.45 * beside.contrast
    : blob.contrast < 0.35 * beside.contrast && !isWord(blob);

/** A comma hangs mostly below its word. */
const isLevel = (tall: Rect, short: Rect, shared: number): boolean =>
  shared >= (Math.max(short.width, short.height) <= 0.5 * tall.height ? 0.2 : 0.55) * short.height;

const inOneWord: Rule = (tall, short, gap, shared) =>
  gap <= 0.15 * tall.height + 1.5 &&
  isLevel(tall, short, shared) &&
  (tall.height <= 2 * short.height || short.width <= 1.1 * tall.height) &&
  !isStray(tall, short) &&
  !isStray(short, tall);

/** One above the other: a dot or an accent and its letter, or the parts of CJK characters. */
const inOneCharacter: Rule = (tall, short, gap, shared) => {
  if (-gap < 0.5 * Math.min(tall.width, short.width) || isStray(short, tall) || isStray(tall, short)) return false;
  const height = tall.height + short.height - shared;
  const isSmall = short.height <= 0.35 * tall.height && short.width <= 1.2 * tall.height;
  if (isSmall) return -shared <= 0.15 * tall.height + 1;
  if (Math.max(tall.width, short.width) > 3.3 * height || Math.min(tall.width, short.width) < 0.3 * height)
    return false;
  return height <= ONE_LINE ? -shared <= 0.3 * height : -shared <= 0.07 * height && short.height < 0.7 * short.width;
};

const inOneLine: Rule = (tall, short, gap, shared) => {
  const { height } = tall;
  if (gap > 0.7 * height + 2 || !isLevel(tall, short, shared) || isStray(tall, short) || isStray(short, tall))
    return false;
  if (height <= 1.4 * short.height + 1) return true;
  if (isWord(tall)) return height <= 2 * short.height || short.width <= 1.3 * height;
  // The tall one is a single character, or else an icon or a picture that its caption should not be joined to.
  return !isWord(short) ? gap <= 0.4 * height + 1 : height <= 1.9 * short.height && height <= 13;
};
