import type { ModelInput } from '../features/model-input.js';
import type { Scene } from '../features/scene.js';
import { area } from '../pixels/rect.js';
import type { Action, Frame, Outcome, Rect, Region, Verdict } from '../types.js';
import { attentionOf, focusAttention, regionsOf } from './attention.js';
import { softmax, successOf, type Calibration } from './calibration.js';
import { FAILURES } from './failures.js';
import { describeChange, doubtAboutFrames, doubtAboutLanguage, doubtAboutPoint, reasonFor } from './reason.js';
import { addressesAgent, changesOf, tellingLines, type Telling, type WeighedLine } from './telling.js';

export interface Judged {
  scene: Scene;
  input: ModelInput;
  action: Action;
  before: Frame;
  after: Frame;
  /** The pixels graph's output: success, progress, the five outcomes, alpha and M for each view, then the signs. */
  answer: Float32Array;
}

const FIRST_FAILURE = 3;
export const FIRST_ALPHA = FIRST_FAILURE + FAILURES.length;
/** Effect, error and loading, for each view and then each line. */
export const SIGNS = 3;
/** A change of this share of the picture floods the attention map. */
const FLOOD = 0.08;
const MOST_FOCUSED = 3;

/** Equation 10. The failures share what `success` leaves, so that the two heads never contradict each other. */
export function outcomesOf(success: number, logits: number[]): Record<Outcome, number> {
  const shares = softmax(logits);
  const failures = FAILURES.map((outcome, i) => [outcome, (1 - success) * shares[i]]);
  return { success, ...Object.fromEntries(failures) } as Record<Outcome, number>;
}

function weighLines({ views, lines }: ModelInput, answer: Float32Array): WeighedLine[] {
  const signs = answer.subarray(FIRST_ALPHA + (2 + SIGNS) * views.length);
  if (signs.length === 0) return lines;
  return lines.map((line, i) => ({ ...line, signs: { error: signs[SIGNS * i + 1], loading: signs[SIGNS * i + 2] } }));
}

/** The line that decided; or where much changed, the most telling ones. */
function focusOf({ added, decisive }: Telling, regions: Region[], picture: Frame): Rect[] {
  if (decisive?.change === 'added') return [decisive.box];
  const floods = regions.some((region) => area(region) > FLOOD * picture.width * picture.height);
  return floods
    ? added
        .filter((line) => !addressesAgent(line))
        .slice(0, MOST_FOCUSED)
        .map(({ box }) => box)
    : [];
}

export function verdictOf(
  { scene, input, action, before, after, answer }: Judged,
  calibration: Calibration,
  threshold: number,
): Verdict {
  const { views } = input;
  const onlyLooks = action.type === 'look';
  const success = onlyLooks ? 1 : successOf(answer[0], calibration);
  const ok = success >= threshold;
  const logits = [...answer.subarray(FIRST_FAILURE, FIRST_ALPHA)];
  const outcome = ok ? 'success' : FAILURES[logits.indexOf(Math.max(...logits))];
  const attended = views.map((view, i) => ({
    ...view,
    alpha: answer[FIRST_ALPHA + i],
    magnitude: answer[FIRST_ALPHA + views.length + i],
  }));
  const regions = regionsOf(scene, attended, after);
  const telling = tellingLines(weighLines(input, answer), outcome, action, scene);
  const reason = reasonFor(outcome, action, regions, after, telling);
  const doubt = onlyLooks
    ? undefined
    : (doubtAboutFrames(scene, before, after) ?? doubtAboutPoint(action, before) ?? doubtAboutLanguage(input, ok));
  return {
    ok,
    success,
    progress: onlyLooks ? 0 : answer[1],
    outcome,
    outcomes: outcomesOf(success, logits),
    sure: !doubt && (ok ? success >= calibration.sureAbove : success <= calibration.sureBelow),
    reason: doubt ? `${reason.slice(0, -1)}; ${doubt}.` : reason,
    changes: changesOf(telling),
    regions,
    attention: focusAttention(attentionOf(scene, attended), focusOf(telling, regions, after), scene.after),
    evidence: [{ source: 'pixels', detail: describeChange(regions) }],
  };
}
