import type { Critic, Frame, Outcome } from '../../core/types.js';
import type { RunStep } from '../types.js';
import { haveOneSize, pixelmatchScore, ssimScore } from './baselines.js';
import type { Measurement } from './evaluation.js';

/** Puts one labelled step to the critic and to the baselines. */
export async function measure(
  critic: Pick<Critic<Frame>, 'score'>,
  file: string,
  { action, task, label, tags, episode, app }: RunStep & { label: Outcome },
  { before, after }: { before: Frame; after: Frame },
): Promise<Measurement> {
  const started = performance.now();
  const { ok, outcome, sure } = await critic.score({ before, after, action, task });
  const scored = performance.now();
  const pixelmatch = pixelmatchScore(before, after);
  const milliseconds = { critic: scored - started, pixelmatch: performance.now() - scored };
  return {
    file,
    label,
    tags,
    episode,
    app,
    verdict: { ok, outcome, sure },
    pixelmatch,
    ssim: ssimScore(before, after),
    milliseconds: haveOneSize(before, after) ? milliseconds : undefined,
  };
}
