// Steps made by drawing on another step's frames. Their labels are as exact as that step's, and they need no browser, so
// they also put failures on frames that cannot be recorded again: real agents', desktops' and phones'.
import { around, area, distanceTo, grow, scaleRect } from '../../src/core/pixels/rect.js';
import type { Frame, Outcome, Rect } from '../../src/core/types.js';
import type { LabelledStep } from '../../src/node/labelled-steps.js';
import { scaleAction } from '../prepare/example.js';
import { rectsOf } from '../prepare/targets.js';
import { Random } from '../support/random.js';
import { anyColour, Canvas } from './canvas.js';
import { distract, pushDown } from './distractors.js';
import { drawNotice, drawRevealed } from './notices.js';
import type { Sitting } from './sitting.js';
import { drawWaiting } from './waiting.js';

const LABELS = {
  distracted: 'success',
  confirmed: 'success',
  revealed: 'success',
  dead: 'no-op',
  refused: 'page-error',
  loading: 'timeout',
} as const satisfies Record<string, Outcome>;

export interface Composite {
  kind: keyof typeof LABELS;
  seed: string;
}

/** On average `rate` for a good step. A real no-op gets distractors too, as it shows what a real hover looks like. */
export function planComposites({ id, label, action }: LabelledStep, rate: number, copy: number): Composite[] {
  const random = new Random(`${id} ${copy}`);
  const clicks = action.type === 'click' || action.key === 'Enter';
  const commits = ['click', 'key', 'type', 'select', 'navigate'].includes(action.type);
  // Waiting and hovering may rightly change nothing.
  if ((label !== 'success' && label !== 'no-op') || ['wait', 'hover', 'other'].includes(action.type)) return [];
  const weights = {
    distracted: 4,
    confirmed: clicks ? 1.3 : 0,
    revealed: action.type === 'click' ? 0.8 : 0,
    dead: 3,
    refused: commits ? 2 : 0,
    loading: commits ? 2 : 0,
  };
  const count = Math.floor((label === 'success' ? rate : rate / 3) + random.between(0, 1));
  return Array.from({ length: count }, (_, i) => ({
    kind: label === 'success' ? random.choose(weights) : 'dead',
    seed: `${id}/composite-${copy}-${i}`,
  }));
}

export const unitOf = ({ width, height }: Frame): number => Math.max(0.85, width / (width < height ? 430 : 1400));

export interface Drawn {
  step: LabelledStep;
  before: Frame;
  after: Frame;
}

/** `scale` is the frames' size over that of the step's own pictures, in whose pixels the new step is given too. */
export async function drawComposite(
  { step, before, after }: Drawn,
  scale: number,
  { kind, seed }: Composite,
): Promise<Drawn> {
  const random = new Random(seed);
  const { type, x, y, box } = scaleAction(step.action, scale);
  const sameSize = before.width === after.width && before.height === after.height;
  const landed =
    sameSize &&
    (kind === 'dead' ? step.label === 'no-op' : kind === 'distracted' || (kind !== 'revealed' && random.chance(0.5)));
  const unit = unitOf(before);
  const point = x === undefined || y === undefined || type === 'scroll' ? undefined : { x, y };
  const effect = landed ? rectsOf(step, 'effect', scale) : [];
  const sitting: Sitting = {
    before: new Canvas(before),
    after: new Canvas(landed || kind === 'distracted' ? after : before),
    random,
    language: step.fields?.language as string | undefined,
    unit,
    point,
    box:
      point &&
      (box
        ? { x: box[0], y: box[1], width: box[2], height: box[3] }
        : around(point, unit * random.int(24, 140), unit * random.int(22, 36))),
    keepClear: [],
  };
  const small = effect.reduce((sum, rect) => sum + area(rect), 0) < area(sitting.after.bounds) / 10;
  sitting.keepClear.push(...(small ? effect : []), ...(sitting.box ? [grow(sitting.box, 10 * unit)] : []));

  let sign: Rect | undefined;
  if (kind === 'loading') sign = await drawWaiting(sitting);
  if (kind === 'refused' || kind === 'confirmed') sign = await drawNotice(sitting, kind === 'refused' ? 'bad' : 'good');
  if (kind === 'revealed') sign = await drawRevealed(sitting);
  if (sign) sitting.keepClear.push(sign);
  // The field took the focus, but not the text.
  if (kind === 'dead' && type === 'type' && box && sitting.box && random.chance(0.6))
    sitting.after.outline(sitting.box, anyColour(random), { thickness: unit * random.int(1, 2) });
  const count = sign ? random.pick([0, 0, 1, 2]) : random.pick([1, 1, 2, 2, 3]);
  const distractors = await distract(sitting, kind === 'distracted' && !sameSize ? 0 : count);
  // A scroll that failed would look as if it had worked.
  const mayShift = !sign && sameSize && !['scroll', 'key', 'drag'].includes(type);
  const pushed = mayShift && random.chance(0.12) ? await pushDown(sitting) : undefined;

  const unscaled = (rects: Rect[]): Rect[] => rects.map((rect) => scaleRect(rect, 1 / scale));
  const label = LABELS[kind];
  // Where the step's own effect is not known, a confirmation is only a part of it.
  const confirmation = sign && !(landed && effect.length === 0) ? [sign] : [];
  const fields = {
    progress: label === 'success' ? step.fields?.progress : -0.5,
    effect: pushed ? [] : unscaled(sign && kind !== 'confirmed' ? [sign] : [...effect, ...confirmation]),
    // Marks and hover styles lie on the element, where its effect may lie too.
    noise: unscaled(
      pushed
        ? [pushed]
        : [...rectsOf(step, 'noise', scale), ...distractors.filter((rect) => !point || distanceTo(point, rect) > 4)],
    ),
  };
  const tags = [
    { refused: 'error-drawn', loading: 'loading-drawn' }[kind as string] ?? kind,
    ...(pushed ? ['pushed'] : []),
  ];
  return { step: { ...step, id: seed, label, tags, fields }, before: sitting.before.frame, after: sitting.after.frame };
}
