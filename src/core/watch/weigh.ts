import { accountOf } from '../live/account.js';
import type { LiveStep } from '../live/signals.js';
import { unjudgedVerdictOf } from '../live/verdict.js';
import { shift } from '../pixels/rect.js';
import { typedSecret } from '../text/quote.js';
import type { Action, Critic, Verdict } from '../types.js';
import type { Witness } from './platform.js';
import type { Review } from './reviewer.js';
import { guard } from './time.js';

export interface Meant {
  action: Action;
  task?: string;
  /** Those of earlier steps: a page may echo a password long after its field has gone. */
  secrets: readonly string[];
}

/** Joins what the loop saw with what the witness did, in the viewport's coordinates. */
export function liveStepOf(witness: Witness, review: Review<unknown>, { action, task, secrets }: Meant): LiveStep {
  const signals = witness.signals();
  const { fields } = signals.page;
  const origin = witness.origin ?? { x: 0, y: 0 };
  const isTypingSecret = fields.some(({ isSecret, gotInput }) => isSecret && (gotInput || fields.length === 1));
  const typed = isTypingSecret && action.text ? [action.text] : typedSecret(action);
  return {
    ...signals,
    action,
    task,
    secrets: [...new Set([...secrets, ...signals.secrets, ...typed])],
    pixels: review.pixels,
    differences: review.differences.map((rect) => shift(rect, origin)),
    isMoving: review.isMoving,
    area: { ...origin, ...review.after.viewport },
  };
}

export async function weigh(critic: Critic<never>, step: LiveStep, signal: AbortSignal | undefined): Promise<Verdict> {
  if (!critic.weigh) return unjudgedVerdictOf(accountOf(step), critic.threshold);
  return guard(critic.weigh(step, { signal }), signal);
}
