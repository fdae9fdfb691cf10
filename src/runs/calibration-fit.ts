import { sigmoid, successOf, type Calibration } from '../core/verdict/calibration.js';

export interface ScoredStep {
  /** The model's own logit of success. */
  logit: number;
  worked: boolean;
}

/** Of the good steps, at most this share may be rejected with `sure`. */
const MOST_SURE_FALSE_ALARMS = 0.005;
/** Of the steps accepted with `sure`, at most this share may have failed. */
const MOST_SURE_MISSES = 0.025;
/** However clean the steps, a verdict near even odds is never sure. */
const LOOSEST = { sureBelow: 0.25, sureAbove: 0.8 };

interface Weighted extends ScoredStep {
  weight: number;
}

/** Both classes must be present. With `failureRate`, the steps are weighted as if that share had failed. */
export function fitCalibration(scored: ScoredStep[], failureRate?: number): Calibration {
  const failedShare = scored.filter(({ worked }) => !worked).length / scored.length;
  const rate = failureRate ?? failedShare;
  const steps = scored.map((step) => ({
    ...step,
    weight: step.worked ? (1 - rate) / (1 - failedShare) : rate / failedShare,
  }));
  const line = plattScaling(steps);
  const ranked = steps
    .map((step) => ({ ...step, success: successOf(step.logit, line) }))
    .sort((a, b) => b.success - a.success);

  const good = ranked.filter(({ worked }) => worked).reverse();
  const firstSpared = good[Math.floor(good.length * MOST_SURE_FALSE_ALARMS)].success;
  let sureAbove = 1;
  let accepted = 0;
  let missed = 0;
  ranked.forEach(({ success, worked, weight }, i) => {
    accepted += weight;
    if (!worked) missed += weight;
    if (missed <= MOST_SURE_MISSES * accepted && ranked[i + 1]?.success !== success) sureAbove = success;
  });
  return {
    ...line,
    sureBelow: Math.min(firstSpared * 0.999, LOOSEST.sureBelow),
    sureAbove: Math.max(sureAbove, LOOSEST.sureAbove),
  };
}

/** Logistic regression on the logit. Platt's softened targets keep it finite when the classes do not overlap. */
function plattScaling(steps: Weighted[]): Pick<Calibration, 'scale' | 'bias'> {
  const good = steps.filter(({ worked }) => worked).length;
  const targetOf = ({ worked }: Weighted): number => (worked ? (good + 1) / (good + 2) : 1 / (steps.length - good + 2));
  let scale = 0;
  let bias = 0;
  // Newton's method, which from zero approaches the optimum without overshooting.
  for (let round = 0; round < 50; round++) {
    let [byScale, byBias, scaleScale, scaleBias, biasBias] = [0, 0, 1e-6, 0, 1e-6];
    for (const step of steps) {
      const success = sigmoid(scale * step.logit + bias);
      const error = step.weight * (success - targetOf(step));
      const curvature = step.weight * success * (1 - success);
      byScale += error * step.logit;
      byBias += error;
      scaleScale += curvature * step.logit ** 2;
      scaleBias += curvature * step.logit;
      biasBias += curvature;
    }
    const determinant = scaleScale * biasBias - scaleBias ** 2;
    scale -= (biasBias * byScale - scaleBias * byBias) / determinant;
    bias -= (scaleScale * byBias - scaleBias * byScale) / determinant;
  }
  return { scale, bias };
}
