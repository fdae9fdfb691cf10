import { blue, boundsOf, green, red, type Plane } from '../pixels/plane.js';
import { around, centre, grow, intersect, shareInside } from '../pixels/rect.js';
import { resample } from '../pixels/resample.js';
import { findRings } from '../pixels/rings.js';
import { findSpots } from '../pixels/spots.js';
import type { Rect } from '../types.js';
import { MOST_REGIONS, type Scene } from './scene.js';

export const VIEW_SIZE = 32;
export const VIEW_KINDS = ['screen', 'middle', 'point', 'surroundings', 'moved', 'region', 'spot'] as const;
const MOST_SPOTS = 3;
const MOST_RINGS = 2;
/** The screen, its middle, the point, its surroundings and what moved, and then those that are counted. */
export const MOST_VIEWS = 5 + MOST_REGIONS + MOST_RINGS + MOST_SPOTS;
const SPOT_SIZE = 56;

/** The paper's patch. Only places that changed or were aimed at get one, each at a scale that fits it. */
export interface View {
  kind: (typeof VIEW_KINDS)[number];
  rect: Rect;
  /** Of a spot that was chosen for looking like a spinner. */
  roundness?: number;
}

export function chooseViews({ after, changes, regions, moved, point }: Scene): View[] {
  const screen = boundsOf(after);
  const views: View[] = [
    { kind: 'screen', rect: screen },
    { kind: 'middle', rect: around(centre(screen), 112, 112) },
  ];
  if (point) {
    views.push({ kind: 'point', rect: around(point, VIEW_SIZE, VIEW_SIZE) });
    views.push({ kind: 'surroundings', rect: around(point, 160, 80) });
  }
  if (moved) views.push({ kind: 'moved', rect: intersect(moved, screen) });
  views.push(...regions.map((rect): View => ({ kind: 'region', rect })));

  const closeUps = regions.filter(({ width, height }) => Math.max(width, height) <= 1.5 * SPOT_SIZE);
  for (const { rect, roundness } of findRings(after, changes, MOST_RINGS)) {
    views.push({ kind: 'spot', rect: grow(rect, 3), roundness });
    closeUps.push(rect);
  }
  for (const spot of regions.some((region) => !closeUps.includes(region)) ? findSpots(changes, MOST_SPOTS) : []) {
    const rect = around(spot, SPOT_SIZE, SPOT_SIZE);
    if (closeUps.every((region) => shareInside(region, rect) < 0.5)) views.push({ kind: 'spot', rect });
  }
  return views;
}

/** [view][red, green, blue][row][column], from 0 to 255. */
export function cutViews(plane: Plane, views: View[]): Uint8Array {
  const size = VIEW_SIZE * VIEW_SIZE;
  const channels = new Uint8Array(views.length * 3 * size);
  views.forEach(({ kind, rect }, view) => {
    // A margin shows a region in its setting, and keeps a caret from being blown up to a wall.
    const margin = (side: number): number => Math.max(3, (24 - side) / 2);
    const shown = kind === 'region' ? grow(rect, margin(rect.width), margin(rect.height)) : rect;
    const { pixels } = resample(plane, shown, VIEW_SIZE, VIEW_SIZE);
    for (let i = 0, at = view * 3 * size; i < size; i++, at++) {
      channels[at] = red(pixels[i]);
      channels[at + size] = green(pixels[i]);
      channels[at + 2 * size] = blue(pixels[i]);
    }
  });
  return channels;
}
