import type { Comparison } from '../../core/appearance/columns.js';
import { cropOf } from '../../core/appearance/crops.js';
import { sideOf } from '../../core/appearance/figures.js';
import { best, type Scene } from '../../core/features/scene.js';
import type { Plane } from '../../core/pixels/plane.js';
import { area, around, centre, overlaps } from '../../core/pixels/rect.js';
import { resample } from '../../core/pixels/resample.js';
import type { Rect } from '../../core/types.js';
import type { Towers } from '../siglip/towers.js';

/** Patches along a crop. With 10, icons are told apart no better, and a crop takes twice as long. */
const PATCHES = 7;
const ROOM = 1.25;
const LEAST_CHANGE = 48;
/** How many rivals SigLIP has seen after each round. The first round is the hit alone, and most steps end there. */
export const ROUNDS = [0, 3, 7];

export const towerCropOf = (plane: Plane, figure: Rect, patch: number): Plane =>
  cropOf(plane, figure, PATCHES * patch, ROOM);

function unit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** What a round of SigLIP makes of the icon network's comparison, whose rivals come best first. */
export async function comparePictures(
  towers: Towers,
  scene: Scene,
  icons: Comparison,
  rivalCount: number,
): Promise<Comparison> {
  const { hit, rivals, words } = icons.question;
  const crops = [hit, ...rivals.slice(0, rivalCount)].map((figure) => towerCropOf(scene.before, figure, towers.patch));
  const [text] = await towers.encodeTexts([words]);
  const figures: Float32Array[] = [];
  // Attention over packed crops grows with the square of their number.
  for (const crop of crops) figures.push(unit((await towers.encodePictures([crop]))[0].subarray(towers.width)));
  const change = rivalCount > 0 ? await changeOf(towers, scene, icons) : undefined;
  return { ...icons, words: unit(text), figures, change };
}

/** Equations 1 and 2, on the largest change apart from the control's own. */
async function changeOf(towers: Towers, scene: Scene, { question }: Comparison): Promise<Float32Array | undefined> {
  const [region] = best(
    scene.regions.filter((each) => !overlaps(each, question.hit)),
    area,
    1,
  );
  if (!region) return undefined;
  const [side, size] = [Math.max(sideOf(region), LEAST_CHANGE), PATCHES * towers.patch];
  const views = [scene.before, scene.after].map((plane) =>
    resample(plane, around(centre(region), side, side), size, size),
  );
  const [before, after] = (await towers.encodePictures(views)).map((features) => unit(features.subarray(towers.width)));
  return after.map((value, i) => value - before[i]);
}
