import type { Scene } from '../../core/features/scene.js';
import type { View } from '../../core/features/views.js';
import type { Plane } from '../../core/pixels/plane.js';
import { around, centre, grow, shareInside } from '../../core/pixels/rect.js';
import { resample } from '../../core/pixels/resample.js';
import type { Action, Rect } from '../../core/types.js';

export const LOOK_KINDS = ['screen', 'action', 'change'] as const;

/** The least that a close-up shows: a button and its label, which the tower sees enlarged. */
const CLOSE_UP = { width: 96, height: 48 };
/** In patches. With far fewer, SigLIP no longer matches a picture to its words; with more, a step takes too long. */
const PATCHES = { screen: [6, 4], action: [7, 7], change: [7, 7] } as const;
const LONGEST_TEXT = 400;

/** A place that SigLIP is shown in both frames, and the small critic's view that its features join. */
export interface Look {
  kind: (typeof LOOK_KINDS)[number];
  rect: Rect;
  view: number;
}

/** The whole screen, the action's point, and the most telling change that the point's close-up does not show. */
export function chooseLooks({ point }: Scene, views: View[]): Look[] {
  const viewOf = (wanted: View['kind']): number => views.findIndex(({ kind }) => kind === wanted);
  const looks: Look[] = [{ kind: 'screen', rect: views[viewOf('screen')].rect, view: viewOf('screen') }];
  const aimed = point && around(point, CLOSE_UP.width, CLOSE_UP.height);
  if (aimed) looks.push({ kind: 'action', rect: aimed, view: viewOf('surroundings') });

  const view = views.findIndex(({ kind, rect }) => kind === 'region' && !(aimed && shareInside(rect, aimed) > 0.7));
  if (view >= 0) {
    const { width, height } = grow(views[view].rect, 4);
    const rect = around(centre(views[view].rect), Math.max(width, CLOSE_UP.width), Math.max(height, CLOSE_UP.height));
    looks.push({ kind: 'change', rect, view });
  }
  return looks;
}

/** Each look's before picture, then its after picture. */
export function cutLooks({ before, after }: Scene, looks: Look[], patch: number): Plane[] {
  return looks.flatMap(({ kind, rect }) => {
    const [columns, rows] = PATCHES[kind];
    return [before, after].map((plane) => resample(plane, rect, columns * patch, rows * patch));
  });
}

/** The action's words and, if there is one, the task's. The type is left out where it would blur the target. */
export function textsOf(action: Action, task?: string): string[] {
  const words = [action.target, action.text, action.url].filter(Boolean).join(' ');
  const phrase = words || [action.type, action.key, action.direction].filter(Boolean).join(' ');
  return (task ? [phrase, task] : [phrase]).map((text) => text.slice(0, LONGEST_TEXT));
}
