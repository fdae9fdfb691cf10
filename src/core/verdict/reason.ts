import { centre } from '../pixels/rect.js';
import type { Action, ActionType, Frame, Outcome, Region } from '../types.js';

const NOUNS: Record<ActionType, string> = {
  click: 'click',
  type: 'typing',
  select: 'selection',
  scroll: 'scroll',
  key: 'key press',
  hover: 'hover',
  drag: 'drag',
  navigate: 'navigation',
  back: 'step back',
  wait: 'wait',
  other: 'action',
};

function placeOf(region: Region, { width, height }: Frame): string {
  if (region.width * region.height > (width * height) / 3) return 'across much of the screen';
  const { x, y } = centre(region);
  const parts = [
    ['top', '', 'bottom'][Math.floor((3 * y) / height)],
    ['left', '', 'right'][Math.floor((3 * x) / width)],
  ];
  return parts.some(Boolean) ? `at the ${parts.filter(Boolean).join(' ')}` : 'in the middle';
}

/** Never quotes the screen or the typed text, which may hold a password. */
export function reasonFor(outcome: Outcome, action: Action, regions: Region[], picture: Frame): string {
  const noun = NOUNS[action.type];
  const place = regions.length > 0 ? placeOf(regions[0], picture) : undefined;
  switch (outcome) {
    case 'success':
      return `The ${noun} seems to have worked${place ? `: the page changed ${place}` : ', though nothing changed on screen'}.`;
    case 'no-op':
      return `Nothing came of the ${noun}: ${place ? `the change ${place} does not look like its effect` : 'the screen did not change'}.`;
    case 'wrong-target':
      return `The ${noun} seems to have reached something other than its target${place ? `: the page changed ${place}` : ''}.`;
    case 'page-error':
      return `After the ${noun} the page seems to show an error or a validation message.`;
    case 'timeout':
      return `After the ${noun} the page still seems to be loading.`;
  }
}

export function describeChange(regions: Region[]): string {
  if (regions.length === 0) return 'The two frames look the same.';
  const [{ x, y, width, height }] = regions;
  return `The main change is ${width}×${height} px at (${x}, ${y}).`;
}

/** A point in the wrong units shows the model the wrong place, or none. */
export function doubtAboutPoint({ x, y }: Action, { width, height }: Frame): string | undefined {
  if (x === undefined || y === undefined) return undefined;
  if (x < 0 || y < 0 || x > width || y > height)
    return `the action's point lies outside the ${width}×${height} picture`;
  if (x > 0 && y > 0 && x < 1 && y < 1) return "the action's point looks like fractions, but is read as pixels";
  return undefined;
}
