import type { Scene } from '../features/scene.js';
import type { View } from '../features/views.js';
import { OUTCOMES, type Action, type Frame, type Outcome, type Verdict } from '../types.js';
import { attentionOf, regionsOf } from './attention.js';
import { successOf, type Calibration } from './calibration.js';
import { describeChange, doubtAboutPoint, reasonFor } from './reason.js';

export interface Judged {
  scene: Scene;
  views: View[];
  action: Action;
  before: Frame;
  after: Frame;
  /** The critic's output: success, progress, the five outcomes, then alpha and M for each view. */
  answer: Float32Array;
}

const FAILURES = OUTCOMES.slice(1);
const FIRST_FAILURE = 3;
const FIRST_ALPHA = FIRST_FAILURE + FAILURES.length;

/** Equation 10. The failures share what `success` leaves, so that the two heads never contradict each other. */
function outcomesOf(success: number, logits: number[]): Record<Outcome, number> {
  const odds = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = odds.reduce((sum, value) => sum + value);
  const failures = FAILURES.map((outcome, i) => [outcome, ((1 - success) * odds[i]) / total]);
  return { success, ...Object.fromEntries(failures) } as Record<Outcome, number>;
}

export function verdictOf(
  { scene, views, action, before, after, answer }: Judged,
  calibration: Calibration,
  threshold: number,
): Verdict {
  const success = successOf(answer[0], calibration);
  const ok = success >= threshold;
  const logits = [...answer.subarray(FIRST_FAILURE, FIRST_ALPHA)];
  const outcome = ok ? 'success' : FAILURES[logits.indexOf(Math.max(...logits))];
  const attended = views.map((view, i) => ({
    ...view,
    alpha: answer[FIRST_ALPHA + i],
    magnitude: answer[FIRST_ALPHA + views.length + i],
  }));
  const regions = regionsOf(scene, attended, after);
  const reason = reasonFor(outcome, action, regions, after);
  const doubt = doubtAboutPoint(action, before);
  return {
    ok,
    success,
    progress: answer[1],
    outcome,
    outcomes: outcomesOf(success, logits),
    sure: !doubt && (ok ? success >= calibration.sureAbove : success <= calibration.sureBelow),
    reason: doubt ? `${reason.slice(0, -1)}; ${doubt}.` : reason,
    regions,
    attention: attentionOf(scene, attended),
    evidence: [{ source: 'pixels', detail: describeChange(regions) }],
  };
}
