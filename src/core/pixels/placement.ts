import type { Rect, Size } from '../types.js';
import { boundsOf, green, type Plane } from './plane.js';
import { scaleRect, shift } from './rect.js';
import { resample } from './resample.js';

interface Side {
  frame: Size;
  plane: Plane;
}

export interface Placement {
  /** The part of the before plane that the after plane shows. It may reach past the border. */
  shown: Rect;
  isAligned: boolean;
}

/** Sizes that differ by no more than this may be a crop from any side, or a scroll bar. */
const NEARLY = 32;
const SAME_SHAPE = 0.02;
/** Resizers disagree by up to half a pixel on where a picture begins. */
const NUDGES = [0, -0.25, 0.25, -0.5, 0.5];
const PATCH = 12;
const PATCHES = 96;
const TEXTURE = 48;
/** Of its own contrast: a patch that differs by more is another patch. */
const MISMATCH = 0.15;
/** The share of patches that shows two frames to be of one screen. A new page's header alone gives about this. */
const LEAST_MATCH = 0.1;

/** Where the after frame lies in a before frame of another size: cropped, scaled, or a window that was resized. */
export function place(before: Side, after: Side): Placement {
  const toPlane = (rect: Rect): Rect =>
    scaleRect(rect, before.plane.width / before.frame.width, before.plane.height / before.frame.height);
  const patches = texturedPatches(after.plane);
  const match = (shown: Rect): number => matchOf(before.plane, after.plane, shown, patches);
  const bestOf = (places: Rect[]): Rect => {
    const matches = places.map(match);
    return places[matches.indexOf(Math.max(...matches))];
  };
  const nudged = (shown: Rect): Rect => {
    const across = bestOf(NUDGES.map((by) => shift(shown, { x: by, y: 0 })));
    return bestOf(NUDGES.map((by) => shift(across, { x: 0, y: by })));
  };
  const places = candidates(before.frame, after.frame).map(toPlane);
  const shown = bestOf([bestOf(places), boundsOf(before.plane)].map(nudged));
  if (match(shown) >= LEAST_MATCH) return { shown, isAligned: true };
  // Nothing is shared, as after a navigation. The sizes alone must tell.
  const isAligned =
    hasSameShape(before.frame, after.frame) || Math.abs(before.frame.width - after.frame.width) <= NEARLY;
  return { shown: places[0], isAligned };
}

const hasSameShape = (a: Size, b: Size): boolean =>
  Math.abs(Math.log((a.width * b.height) / (a.height * b.width))) < SAME_SHAPE;

/** In pixels of the before frame, the likeliest first. */
function candidates(before: Size, after: Size): Rect[] {
  const cropped = (zoom: number): Rect[] => {
    const [width, height] = [after.width / zoom, after.height / zoom];
    const starts = (spare: number): number[] =>
      spare !== 0 && Math.abs(spare) <= NEARLY ? [0, spare, spare / 2] : [0];
    return starts(before.height - height).flatMap((y) =>
      starts(before.width - width).map((x) => ({ x, y, width, height })),
    );
  };
  const stretched = { x: 0, y: 0, width: before.width, height: before.height };
  const ratio = after.width / before.width;
  if (Math.abs(before.width - after.width) <= NEARLY) return cropped(1);
  // Screens' pixel ratios go in quarters.
  const usual = ratio > 1 ? Math.round(4 * ratio) / 4 : 4 / Math.round(4 / ratio);
  const scaled = [...new Set([ratio, usual])].flatMap(cropped);
  return hasSameShape(before, after) ? [stretched, ...scaled] : [...cropped(1), ...scaled];
}

const greensOf = (plane: Plane, rect: Rect): Int32Array =>
  resample(plane, rect, PATCH / 2, PATCH / 2).pixels.map(green);
const contrastOf = (greens: Int32Array): number => Math.max(...greens) - Math.min(...greens);

interface Patch {
  rect: Rect;
  greens: Int32Array;
}

function texturedPatches(plane: Plane): Patch[] {
  const patches: Patch[] = [];
  // Steps by the plastic number's powers spread points evenly, however few are taken.
  for (let i = 0; i < 30 * PATCHES && patches.length < PATCHES; i++) {
    const x = Math.floor(((i * 0.7548776662) % 1) * Math.max(plane.width - PATCH, 0));
    const y = Math.floor(((i * 0.569840291) % 1) * Math.max(plane.height - PATCH, 0));
    const rect = { x, y, width: PATCH, height: PATCH };
    const greens = greensOf(plane, rect);
    if (contrastOf(greens) > TEXTURE) patches.push({ rect, greens });
  }
  return patches;
}

/** From 0 to 1: how well the patches are found again where `shown` puts them. */
function matchOf(before: Plane, after: Plane, shown: Rect, patches: Patch[]): number {
  let total = 0;
  for (const { rect, greens } of patches) {
    const source = scaleRect(rect, shown.width / after.width, shown.height / after.height);
    const found = greensOf(before, { ...source, x: source.x + shown.x, y: source.y + shown.y });
    const error = found.reduce((sum, value, i) => sum + Math.abs(value - greens[i]), 0) / found.length;
    total += Math.max(1 - error / (MISMATCH * contrastOf(greens)), 0);
  }
  return total / Math.max(patches.length, 1);
}
