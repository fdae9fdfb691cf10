/// <reference types="vite/client" />
import stepFile from '../../public/bench/steps.jsonl?raw';
import type { Critic, Frame, Picture, Step } from '../browser/index.js';
import { messageOf } from '../core/errors.js';
import { find } from './dom.js';
import { changedShare, decodeAt } from './pixel-diff/pixel-diff.js';

const PICTURES = import.meta.glob<string>('./*.webp', {
  base: '../../public/bench',
  query: '?url',
  import: 'default',
  eager: true,
});
/** After one that warms both up. */
const ROUNDS = 2;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Mean milliseconds on eight recorded pairs, each with its trip to a worker and back. */
async function race(
  critic: Critic<Picture>,
  onShare: (done: number) => void,
): Promise<{ critic: number; pixelmatch: number }> {
  const steps = stepFile
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Step<string>);
  const decode = (file: string): Promise<Frame> => decodeAt(new URL(PICTURES[`./${file}`], location.href).href);
  const means = { critic: 0, pixelmatch: 0 };
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, step] of steps.entries()) {
      const [before, after] = [await decode(step.before), await decode(step.after)];
      const share = round === 0 ? 0 : 1 / (ROUNDS * steps.length);
      means.critic += share * (await timed(() => critic.score({ before, after, action: step.action })));
      means.pixelmatch += share * (await timed(() => changedShare(before, after)));
      onShare((round + (index + 1) / steps.length) / (ROUNDS + 1));
    }
  }
  return means;
}

/** `quieten` stops whatever else would use the critic. */
export function offerRace(critic: Critic<Picture>, quieten: () => void): void {
  const card = find('#race');
  const button = find<HTMLButtonElement>('button', card);
  const output = find('output', card);
  button.addEventListener('click', async () => {
    if (button.ariaDisabled) return;
    quieten();
    // A disabled button would lose the focus.
    button.ariaDisabled = 'true';
    output.textContent = 'Timing…';
    try {
      const means = await race(critic, (done) => (output.textContent = `Timing… ${Math.round(100 * done)}%`));
      const where = critic.backend === 'webgpu' ? 'your GPU' : 'WebAssembly';
      output.textContent = `VisCritic on ${where}: ${means.critic.toFixed(1)} ms a step. pixelmatch: ${means.pixelmatch.toFixed(1)} ms.`;
    } catch (error) {
      output.textContent = messageOf(error);
    }
    button.ariaDisabled = null;
  });
}
