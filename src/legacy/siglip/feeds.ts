import type { Scene } from '../../core/features/scene.js';
import type { View } from '../../core/features/views.js';
import type { Plane } from '../../core/pixels/plane.js';
import type { Action } from '../../core/types.js';
import { chooseLooks, cutLooks, LOOK_KINDS, textsOf } from './looks.js';

interface Towers {
  width: number;
  patch: number;
  encodePictures(pictures: Plane[]): Promise<Float32Array[]>;
  encodeTexts(texts: string[]): Promise<Float32Array[]>;
}

/** What the pixels graph of a folder with `siglip.looks` gets beside its other input. Absent parts are 0. */
export async function towerFeeds(
  towers: Towers,
  step: { scene: Scene; views: View[]; action: Action; task?: string },
): Promise<Record<string, { data: Float32Array; dims: number[] }>> {
  const { scene, views, action, task } = step;
  const { width } = towers;
  const kinds = LOOK_KINDS.length;
  const chosen = chooseLooks(scene, views);
  const pictures = await towers.encodePictures(cutLooks(scene, chosen, towers.patch));

  const [before, after] = [new Float32Array(kinds * 2 * width), new Float32Array(kinds * 2 * width)];
  const lookViews = new Float32Array(views.length * kinds);
  chosen.forEach(({ kind, view }, i) => {
    const slot = LOOK_KINDS.indexOf(kind);
    before.set(pictures[2 * i], slot * 2 * width);
    after.set(pictures[2 * i + 1], slot * 2 * width);
    lookViews[view * kinds + slot] = 1;
  });
  const texts = new Float32Array(2 * width);
  (await towers.encodeTexts(textsOf(action, task))).forEach((text, i) => texts.set(text, i * width));
  return {
    looks_before: { data: before, dims: [1, kinds, 2 * width] },
    looks_after: { data: after, dims: [1, kinds, 2 * width] },
    look_views: { data: lookViews, dims: [1, views.length, kinds] },
    texts: { data: texts, dims: [1, 2, width] },
  };
}
