import type { ModelInput } from '../features/model-input.js';
import type { Scene } from '../features/scene.js';
import { centre } from '../pixels/rect.js';
import { UNREADABLE } from '../reading/alphabet.js';
import { quote } from '../text/quote.js';
import type { Action, ActionType, Frame, Outcome, Region } from '../types.js';
import { addressesAgent, type Telling } from './telling.js';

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
  upload: 'upload',
  look: 'look',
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

function effectOf({ added, removed, decisive }: Telling, place: string | undefined): string {
  if (decisive) return `: the page says ${quote(decisive.text)}`;
  if (!place) return ', though nothing changed on screen';
  const line = added.find((candidate) => !addressesAgent(candidate));
  if (line) return `: the page changed ${place}, and now shows ${quote(line.text)}`;
  return `: the page changed ${place}${removed.length > 0 ? `, and ${quote(removed[0].text)} is gone` : ''}`;
}

export function reasonFor(
  outcome: Outcome,
  action: Action,
  regions: Region[],
  picture: Frame,
  telling: Telling,
): string {
  if (action.type === 'look') return 'A look only observes, so it cannot fail.';
  const noun = NOUNS[action.type];
  const place = regions.length > 0 ? placeOf(regions[0], picture) : undefined;
  const decisive = telling.decisive && quote(telling.decisive.text);
  const saying = decisive ? `: ${decisive}` : '';
  switch (outcome) {
    case 'success':
      return `The ${noun} seems to have worked${effectOf(telling, place)}.`;
    case 'no-op':
      return `Nothing came of the ${noun}: ${place ? `the change ${place} does not look like its effect` : 'the screen did not change'}.`;
    case 'wrong-target':
      return decisive
        ? `The ${noun} seems to have reached ${decisive} instead of its target.`
        : `The ${noun} seems to have reached something other than its target${place ? `: the page changed ${place}` : ''}.`;
    case 'page-error':
      return `After the ${noun} the page seems to show an error or a validation message${saying}.`;
    case 'timeout':
      return `After the ${noun} the page still seems to be loading${saying}.`;
  }
}

export function describeChange(regions: Region[]): string {
  if (regions.length === 0) return 'The two frames look the same.';
  const [{ x, y, width, height }] = regions;
  return `The main change is ${width}×${height} px at (${x}, ${y}).`;
}

export function doubtAboutFrames({ isAligned }: Scene, before: Frame, after: Frame): string | undefined {
  if (isAligned) return undefined;
  return `the two frames cannot be aligned (${before.width}×${before.height} and ${after.width}×${after.height})`;
}

/** A point in the wrong units shows the model the wrong place, or none. */
export function doubtAboutPoint({ x, y }: Action, { width, height }: Frame): string | undefined {
  if (x === undefined || y === undefined) return undefined;
  if (x < 0 || y < 0 || x > width || y > height)
    return `the action's point lies outside the ${width}×${height} picture`;
  if (x > 0 && y > 0 && x < 1 && y < 1) return "the action's point looks like fractions, but is read as pixels";
  return undefined;
}

const FOREIGN = 0.8;

/** The model cannot know whether words that it does not understand name the control, or refuse the action. */
export function doubtAboutLanguage({ targetMeaning, lines }: ModelInput, ok: boolean): string | undefined {
  if ((targetMeaning?.foreign ?? 0) > FOREIGN) return "the action's words are in a language that the critic lacks";
  const first = lines.find(({ change, box }) => change === 'added' && box.width > 4 * box.height);
  if (!ok || !first) return undefined;
  if (first.text.includes(UNREADABLE) && first.words.joined.length < 3)
    return 'the new text cannot be read from pixels';
  const isForeign = first.words.list.length >= 3 && (first.meaning?.foreign ?? 0) > FOREIGN;
  return isForeign ? 'the new text may be in a language that the critic lacks' : undefined;
}
