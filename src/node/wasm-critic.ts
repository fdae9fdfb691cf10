import type { CheckedLoadOptions } from '../core/input.js';
import { checkStep } from '../core/step.js';
import type { Critic } from '../core/types.js';
import { abortedError, createQueue } from '../model/queue.js';
import { createPairDecoder } from './pair-decoder.js';
import type { Picture } from './pictures.js';
import { failed, openWasmEngine } from './wasm-engine.js';

/** The critic in this process. */
export async function loadWasmCritic(options: CheckedLoadOptions): Promise<Critic<Picture>> {
  const { threshold, signal } = options;
  const engine = await openWasmEngine(options);
  if (signal?.aborted) {
    await engine.close();
    throw abortedError(signal);
  }

  const queue = createQueue();
  const decode = createPairDecoder();
  let closing: Promise<void> | undefined;
  return {
    backend: 'wasm',
    threshold,
    async score(step, { signal } = {}) {
      const checked = checkStep(step);
      // Pictures are decoded in their turn, so that waiting calls hold no pixels.
      return queue.run(async () => {
        const frames = await decode(checked.before, checked.after);
        return engine.judge({ ...checked, ...frames }).catch(failed);
      }, signal);
    },
    weigh: (step, { signal } = {}) => queue.run(() => engine.weigh(step).catch(failed), signal),
    close: () => (closing ??= queue.close().then(() => engine.close())),
  };
}
