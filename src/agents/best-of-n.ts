import { parseAction } from '../core/action.js';
import { CriticError } from '../core/errors.js';
import type { Action, Critic, Verdict } from '../core/types.js';
import { abortError, guard } from '../core/watch/time.js';

/** Says what an action would lead to: as frames for the critic to score, or as a verdict that it has had scored. */
export type Predictor<Picture> = (
  action: Action,
  context: { task?: string; signal?: AbortSignal },
) => Promise<{ before: Picture; after: Picture } | { verdict: Verdict }>;

export interface Ranked {
  /** Its place among the candidates given. */
  index: number;
  action: Action;
  verdict: Verdict;
}

export interface Selection<Picture> {
  candidates: readonly (Action | string)[];
  predict: Predictor<Picture>;
  task?: string;
  signal?: AbortSignal;
}

/**
 * Equation 11: ranks candidate actions by the critic's `success` on their predicted states, best first. Ties keep the
 * agent's order. The best may still be a failure, so check its verdict.
 */
export async function bestOfN<Picture>(
  critic: Critic<Picture>,
  { candidates, predict, task, signal }: Selection<Picture>,
): Promise<Ranked[]> {
  if (!Array.isArray(candidates) || candidates.length === 0) {
    throw new CriticError('bad-input', 'bestOfN needs at least one candidate.');
  }
  const ranking: Ranked[] = [];
  for (const [index, action] of candidates.map(parseAction).entries()) {
    if (signal?.aborted) throw abortError(signal);
    const predicted = await guard(predict(action, { task, signal }), signal);
    const verdict =
      'verdict' in predicted ? predicted.verdict : await critic.score({ ...predicted, action, task }, { signal });
    ranking.push({ index, action, verdict });
  }
  return ranking.sort((a, b) => b.verdict.success - a.verdict.success);
}
