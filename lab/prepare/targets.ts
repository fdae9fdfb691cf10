// What a step's `effect` and `noise` say about each view and each line, for training to aim at.
import type { ModelInput } from '../../src/core/features/model-input.js';
import { area, grow, intersect, scaleRect, shareInside } from '../../src/core/pixels/rect.js';
import type { Rect } from '../../src/core/types.js';
import type { LabelledStep } from '../../src/node/labelled-steps.js';

export interface Targets {
  /** The mask of equation 13: changed regions on the effect, by size, and never those on a distractor. */
  onEffect: number[];
  /** For each view and each line, whether it shows an effect, an error, and loading. NaN where that is not known. */
  viewSigns: number[][];
  lineSigns: number[][];
}

export function rectsOf({ fields }: LabelledStep, name: 'effect' | 'noise', scale: number): Rect[] {
  const rects = fields?.[name];
  return (Array.isArray(rects) ? (rects as Rect[]) : []).map((rect) => scaleRect(rect, scale));
}

/** `scale` is the planes' size over that of the step's own pictures. */
export function targetsOf(step: LabelledStep, { views, lines }: ModelInput, scale: number): Targets {
  const [effect, noise] = [rectsOf(step, 'effect', scale), rectsOf(step, 'noise', scale)];
  const touches = (rect: Rect): boolean => effect.some((part) => area(intersect(rect, grow(part, 6))) > 0);
  const onNoise = (rect: Rect): boolean => noise.some((part) => shareInside(rect, grow(part, 12)) > 0.7);
  const fills = (rect: Rect): boolean =>
    effect.some(
      (part) =>
        shareInside(rect, grow(part, 8)) > 0.5 || (shareInside(part, rect) > 0.8 && area(part) > 0.15 * area(rect)),
    );
  const shows = (rect: Rect): number => {
    if (onNoise(rect)) return touches(rect) ? NaN : 0;
    if (effect.length === 0) return NaN;
    return fills(rect) ? 1 : touches(rect) ? NaN : 0;
  };
  // An app's own refusal lies somewhere among all that changed; a drawn one is the effect itself.
  const drawn = /^(error|loading)-/.test(step.tags?.[0] ?? '');
  const signsAt = (rect: Rect): number[] => {
    const shown = shows(rect);
    const sign = drawn ? shown : NaN;
    return {
      success: [shown, 0, 0],
      'wrong-target': [shown, 0, 0],
      'no-op': [0, 0, 0],
      'page-error': [NaN, sign, 0],
      timeout: [NaN, 0, sign],
    }[step.label];
  };
  return {
    onEffect: views.map(({ kind, rect }) =>
      (kind === 'region' || kind === 'moved') && touches(rect) && !onNoise(rect) ? Math.sqrt(area(rect)) : 0,
    ),
    viewSigns: views.map(({ rect }) => signsAt(rect)),
    lineSigns: lines.map(({ kind, box }) => (kind === 'new' ? signsAt(box) : [NaN, 0, 0])),
  };
}
