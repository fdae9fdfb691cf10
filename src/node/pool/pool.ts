import type { Critic, Frame, Step, Verdict } from '../../core/types.js';
import { AnsweringThread } from './answering.js';

/** One for each of its threads. */
export const STEPS_PER_CRITIC = 2;

/**
 * Spreads overlapping calls over `critic` and more like it in other threads. One joins in when it has loaded, so a
 * short job never waits for it. Closing the pool leaves `critic` open.
 */
export function createPool(critic: Critic<Frame>, critics: number, model?: string): Critic<Frame> {
  const { backend, threshold } = critic;
  const others = Array.from(
    { length: critics - 1 },
    () => new AnsweringThread<Step<Frame>, Verdict>(new URL('./thread.js', import.meta.url), { model, threshold }),
  );
  const free = (): (typeof others)[number] | undefined =>
    others.find(({ isReady, unanswered }) => isReady && unanswered < STEPS_PER_CRITIC);
  return {
    backend,
    threshold,
    score: async (step) => (await free()?.ask(step)) ?? critic.score(step),
    close: async () => void (await Promise.all(others.map((thread) => thread.close()))),
  };
}
