import { distanceTo } from '../../src/core/pixels/rect.js';
import type { Episode } from '../record/scene.js';
import type { Sample } from './steps.js';

/** In CSS pixels. */
const FAR = 20;

const sceneOf = ({ id }: Sample, { scenes }: Episode): Episode['scenes'][number] => scenes[Number(id.split('/')[2])];
const roleOf = (sample: Sample, episode: Episode): string => sceneOf(sample, episode).move.target?.role ?? '';
const isButton = (sample: Sample, episode: Episode): boolean => ['button', 'link'].includes(roleOf(sample, episode));

/**
 * A button's effect may lie anywhere, so a miss that shows only in where the effect lies looks like a good step.
 * Training on it teaches false alarms.
 */
export const isAmbiguous = (sample: Sample, episode: Episode): boolean =>
  (sample.tags[0] === 'displaced' && isButton(sample, episode)) ||
  (sample.tags[0] === 'unplaced' && roleOf(sample, episode) === 'button');

/**
 * Good clicks that start from the frame in which the pointer had already arrived, as with a tap or a script's click,
 * which leave no hover style. It matters where the effect is far off, and where it is a small change in the element.
 */
export function withoutHover(samples: Sample[], episode: Episode): Sample[] {
  return samples.flatMap((sample) => {
    const hovered = sceneOf(sample, episode).takes.find(({ cause }) => cause === 'swallowed');
    const { type, x, y } = sceneOf(sample, episode).move;
    const isReworded = sample.id.split('/').length > 4;
    if (!hovered || isReworded || sample.label !== 'success' || type !== 'click' || x === undefined || y === undefined)
      return [];
    const point = { x: x * episode.pixelRatio, y: y * episode.pixelRatio };
    const isFar = sample.effect.every((rect) => distanceTo(point, rect) > FAR * episode.pixelRatio);
    const isToggle = ['checkbox', 'radio', 'tab'].includes(roleOf(sample, episode));
    if (!isToggle && !(isFar && isButton(sample, episode))) return [];
    return { ...sample, id: `${sample.id}/unhovered`, before: `${sample.episode}/${hovered.after}` };
  });
}
