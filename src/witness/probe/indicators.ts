import type { Report } from '../../core/live/signals.js';
import { isOnScreen, type Tree } from './tree.js';

const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';

type Kind = keyof Report['indicators'];

/** What is marked as busy or animated for ever. Whether that means loading is for the judge to say. */
export function findIndicators(tree: Tree): Map<Element, Kind> {
  const found = new Map<Element, Kind>();
  for (const animation of tree.animations()) {
    const effect = animation.effect as KeyframeEffect | null;
    if (!effect?.target || animation.playState !== 'running' || effect.getTiming().iterations !== Infinity) continue;
    const turns = effect.getKeyframes().some((frame) => frame.rotate || /rotate/.test(String(frame.transform)));
    found.set(effect.target, turns ? 'turning' : 'pulsing');
  }
  for (const element of tree.all(BUSY)) found.set(element, 'busy');
  return new Map([...found].filter(([element]) => isOnScreen(element) && !tree.isIgnored(element)));
}

export function countIndicators(tree: Tree, known: ReadonlyMap<Element, Kind>): Report['indicators'] {
  const counts = { busy: 0, turning: 0, pulsing: 0 };
  for (const [element, kind] of findIndicators(tree)) if (known.get(element) !== kind) counts[kind]++;
  return counts;
}
