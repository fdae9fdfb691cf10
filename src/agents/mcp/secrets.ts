import type { Critic, Frame } from '../../core/types.js';

/** A critic whose verdicts hide the values of Playwright MCP's `--secrets`. */
export function hiding(critic: Critic<Frame>, secrets: string[]): Critic<Frame> {
  const { weigh } = critic;
  if (!weigh) return critic;
  return {
    ...critic,
    weigh(step, options) {
      // The watcher hides whatever this list holds, also in what it records.
      step.secrets.push(...secrets.filter((secret) => !step.secrets.includes(secret)));
      return weigh(step, options);
    },
  };
}
