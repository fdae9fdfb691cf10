import { checkLoadOptions, type CheckedLoadOptions } from '../core/input.js';
import { checkStep } from '../core/step.js';
import type { Critic, LoadOptions } from '../core/types.js';
import { abortedError, createQueue } from '../model/queue.js';
import { readPicture, type Picture } from './pictures.js';

/**
 * Loads the critic. It runs in this process on WASM; with `backend: 'webgpu'`, in a worker of a headless Chromium.
 *
 * @example
 * const critic = await loadCritic();
 * const verdict = await critic.score({ before: 'before.png', after: 'after.png', action: 'click the Save button' });
 * await critic.close();
 */
export async function loadCritic(options?: LoadOptions): Promise<Critic<Picture>> {
  const checked = checkLoadOptions(options);
  if (checked.signal?.aborted) throw abortedError(checked.signal);
  if (checked.backend === 'webgpu') return loadWebGpuCritic(checked);
  const { loadWasmCritic } = await import('./wasm-critic.js');
  return loadWasmCritic(checked);
}

/** The critic in Chromium, taught Node's forms of picture. */
async function loadWebGpuCritic(options: CheckedLoadOptions): Promise<Critic<Picture>> {
  const { loadChromiumCritic } = await import('./chromium-critic.js');
  const critic = await loadChromiumCritic(options);
  const queue = createQueue();
  return {
    backend: critic.backend,
    threshold: critic.threshold,
    async score(step, { signal } = {}) {
      const checked = checkStep(step);
      return queue.run(async () => {
        const before = await readPicture(checked.before, 'The before picture');
        const after = await readPicture(checked.after, 'The after picture');
        return critic.score({ ...checked, before, after }, { signal });
      }, signal);
    },
    weigh: critic.weigh,
    async close() {
      await Promise.all([queue.close(), critic.close()]);
    },
  };
}
