/** Turns the model's logit into a probability at real failure rates, and says how extreme a sure one is. */
export interface Calibration {
  scale: number;
  bias: number;
  /** A rejection is sure at or below this `success`. */
  sureBelow: number;
  /** An acceptance is sure at or above this `success`. */
  sureAbove: number;
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** Equation 8, calibrated. */
export function successOf(logit: number, { scale, bias }: Pick<Calibration, 'scale' | 'bias'>): number {
  return sigmoid(scale * logit + bias);
}

/** Undoes `successOf`. */
export function logitOf(success: number, { scale, bias }: Calibration): number {
  const bounded = Math.min(Math.max(success, 1e-12), 1 - 1e-12);
  return (Math.log(bounded / (1 - bounded)) - bias) / scale;
}

export function softmax(logits: readonly number[]): number[] {
  const most = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - most));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}
