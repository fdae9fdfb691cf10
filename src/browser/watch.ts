import { parseAction } from '../core/action.js';
import { CriticError } from '../core/errors.js';
import type { Action, Critic, Point, Rect } from '../core/types.js';
import type { Platform } from '../core/watch/platform.js';
import { createWatcher, type WatchOptions, type Watcher } from '../core/watch/watcher.js';
import { witnessInPage } from '../witness/in-page.js';
import { cameraOf, type CameraSource } from './cameras/camera.js';
import { bitmapOf, compare, patch } from './frames.js';
import { nextTask } from './next-task.js';
import { withoutOverlays } from './overlay/concealment.js';
import type { Overlay } from './overlay/overlay.js';
import { areaOf } from './viewport.js';

export interface PageWatchOptions extends WatchOptions {
  /** Shows each step's verdict until the next step begins. */
  overlay?: Overlay;
}

function relativeTo<Place extends Point>(origin: Point, place: Place): Place {
  return { ...place, x: place.x - origin.x, y: place.y - origin.y };
}

function actionWithin(origin: Point, action: Action): Action {
  const { x, y, box } = action;
  return {
    ...action,
    ...(x !== undefined && y !== undefined && relativeTo(origin, { x, y })),
    ...(box && { box: [box[0] - origin.x, box[1] - origin.y, box[2], box[3]] as const }),
  };
}

function pointOf({ x, y, box }: Action): Point | undefined {
  if (x !== undefined && y !== undefined) return { x, y };
  return box && { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2 };
}

/** The watch loop counts from the picture's corner; callers count from the viewport's. */
function optionsWithin(origin: Point, action: Action, options: WatchOptions): WatchOptions {
  const { mask, validators } = options;
  return {
    ...options,
    mask: Array.isArray(mask) ? mask.map((rect: Rect) => rect && relativeTo(origin, rect)) : mask,
    validators: validators?.map((validate) => (step) => validate({ ...step, action })),
  };
}

/**
 * Judges actions in this page: each step takes a frame, performs the action, waits for the page to settle, and scores.
 *
 * @example
 * const watcher = watch(critic, domCamera(), { overlay: createOverlay() });
 * const { verdict } = await watcher.step('click the Save button', () => save.click());
 */
export function watch(
  critic: Critic<ImageBitmap>,
  source: CameraSource,
  { overlay, ...defaults }: PageWatchOptions = {},
): Watcher<ImageBitmap> {
  const camera = cameraOf(source);
  const scrollAtCapture = new WeakMap<ImageBitmap, Point>();

  const platform: Platform<ImageBitmap> = {
    compare,
    patch,
    witness: camera.showsPage ? async (action, masks) => witnessInPage(action, masks, camera.element) : undefined,
    release: (picture) => picture.close(),
    capture: () =>
      withoutOverlays(async () => {
        const scroll = { x: scrollX, y: scrollY };
        const { width, height } = areaOf(camera.element);
        const picture = await bitmapOf(await camera.grab());
        scrollAtCapture.set(picture, scroll);
        return { picture, width: picture.width, height: picture.height, viewport: { width, height } };
      }),
  };
  const watcher = createWatcher(critic, platform);

  /** Where a picture's content lies now: the page may have been scrolled while the critic worked. */
  function currentAreaOf(picture: ImageBitmap): Rect {
    if (camera.element) return areaOf(camera.element);
    return relativeTo({ x: scrollX, y: scrollY }, { ...areaOf(), ...scrollAtCapture.get(picture) });
  }

  return {
    async step(input, perform, options) {
      if (input instanceof Element) {
        throw new CriticError('bad-action', 'An element is not an action. Give words, or { type, box, target }.');
      }
      const action = parseAction(input);
      const origin = areaOf(camera.element);
      const local = actionWithin(origin, action);
      overlay?.hide();
      const result = await watcher.step(local, perform, optionsWithin(origin, action, { ...defaults, ...options }));

      // Judging and drawing together would hold the page up for more than a frame.
      if (overlay) await nextTask();
      const area = currentAreaOf(result.after.picture);
      const aim = pointOf(local);
      const point = aim && { x: area.x + aim.x, y: area.y + aim.y };
      overlay?.show(result.verdict, { area, point, element: camera.element });
      return { ...result, action };
    },
  };
}
