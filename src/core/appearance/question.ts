// Whether a step turns on what a control shows.
import type { InputLine } from '../features/model-input.js';
import type { Scene } from '../features/scene.js';
import { centre, grow, overlaps, scaleRect } from '../pixels/rect.js';
import { readIntent } from '../text/intent.js';
import { subjectOf } from '../text/target.js';
import type { Action, Frame, PageControls } from '../types.js';
import { lineupOf, type Pointing, type Lineup } from './lineup.js';

const LONGEST_WORDS = 80;
const EXPLAINED = 0.75;

export interface SeenStep {
  scene: Scene;
  lines: InputLine[];
  action: Action;
  before: Frame;
  controls?: PageControls;
}

/** Do these words name the figure that was hit? */
export interface Question extends Lineup {
  words: string;
  isQuoted: boolean;
  isVague: boolean;
}

function pointingOf({ scene, before, controls }: SeenStep): Pointing | undefined {
  if (!controls) return scene.point && { point: scene.point, box: scene.box };
  const [box, ...others] = [controls.hit, ...controls.others].map((rect) =>
    scaleRect(rect, scene.before.width / before.width),
  );
  return { point: scene.point ?? centre(box), box, others };
}

export const wordsAsked = (action: Action): string =>
  subjectOf(readIntent(action).target).trim().slice(0, LONGEST_WORDS);

/** Undefined unless the action has a place and words, and no text there or in what it brought up explains them. */
export function questionOf(step: SeenStep): Question | undefined {
  const { action, lines, scene, controls } = step;
  if ((action.type !== 'click' && action.type !== 'hover') || controls?.needsLook === false || !scene.isAligned)
    return undefined;
  const { isQuoted, isVague } = readIntent(action);
  const words = wordsAsked(action);
  const aim = pointingOf(step);
  const naming = lines.filter(({ agreement }) => agreement.labelInLine >= EXPLAINED);
  if (!words || !aim || naming.some(({ kind, change }) => kind === 'new' && change === 'added')) return undefined;

  const lineup = lineupOf(scene.before, aim);
  if (!lineup) return undefined;
  // Its own row, and a caption above or below it.
  const own = [grow(lineup.hit, 400, 2), grow(lineup.hit, 2, 28)];
  if (naming.some(({ kind, box }) => kind === 'aimed-at' && own.some((rect) => overlaps(rect, box)))) return undefined;
  return { ...lineup, words, isQuoted, isVague };
}
