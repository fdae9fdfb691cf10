import { area, shareInside, union } from '../../src/core/pixels/rect.js';
import type { Episode } from '../record/scene.js';
import type { Random } from '../support/random.js';
import type { Sample } from './steps.js';

const WORDINGS = [
  "'#' {as the|for the} {category|priority|type|status|layout|source|size}{| for the new item}",
  "{|the option }'#' {from|in} the {|type |status |sort }{dropdown|menu|list|dropdown menu}",
  "{dropdown|menu|selector|More button} to {select|choose|find|get to} '#'",
];

/** Agents often name the option that they want while their click only opens its menu, and that click has worked. */
export function namedByOption(random: Random, samples: Sample[], episode: Episode): Sample[] {
  return samples.flatMap((sample) => {
    const [, , number, , variant] = sample.id.split('/');
    const [scene, next] = episode.scenes.slice(Number(number));
    const take = scene.takes.find(({ cause }) => cause === 'real');
    const opened = sample.label === 'success' && sample.tags[0] === 'real' && sample.action.type === 'click';
    if (variant || !opened || !next || !take?.effect.length || scene.move.target?.role === 'checkbox') return [];
    const menu = take.effect.reduce(union);
    if (area(menu) > (episode.width * episode.height) / 5) return [];
    const known = [...scene.neighbours, scene.move.target].map((target) => target?.name);
    const options = [next.move.target ?? [], next.neighbours]
      .flat()
      .filter(({ name, written, box }) => written && !known.includes(name) && shareInside(box, menu) > 0.5);
    return options.slice(0, 3).map(({ name }, i) => ({
      ...sample,
      id: `${sample.id}/opener-${i}`,
      action: { ...sample.action, target: random.expand(random.pick(WORDINGS)).replace('#', () => name) },
    }));
  });
}
