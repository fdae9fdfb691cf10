import * as runtime from 'onnxruntime-web';
import { asCriticError } from '../core/errors.js';
import type { CheckedLoadOptions } from '../core/input.js';
import { checkStep } from '../core/step.js';
import type { Critic } from '../core/types.js';
import { createEngine } from '../model/engine.js';
import { abortedError, createQueue } from '../model/queue.js';
import { modelFolder, readerOf } from './model-folder.js';
import { createPairDecoder } from './pair-decoder.js';
import { loadDecoder, type Picture } from './pictures.js';
import { optimiseOnlyHotWasm } from './wasm-tiering.js';

function failed(error: unknown): never {
  throw asCriticError(error, 'critic-failed', 'The critic failed');
}

/** The critic in this process, on onnxruntime-web's WASM build. */
export async function loadWasmCritic(options: CheckedLoadOptions): Promise<Critic<Picture>> {
  const { threshold, signal, onProgress } = options;
  const folder = modelFolder(options.model);
  // The runtime reads this once in a process. Left alone it would take up to four of the agent's cores.
  runtime.env.wasm.numThreads ??= options.threads ?? 1;
  optimiseOnlyHotWasm();
  const engine = await createEngine({
    runtime,
    backend: 'wasm',
    threshold,
    onProgress(progress) {
      // A failure comes again, and is named, when the first picture is decoded.
      if (progress.stage === 'compile') loadDecoder().catch(() => undefined);
      onProgress?.(progress);
    },
    read: readerOf(folder),
    readShipped: readerOf(modelFolder()),
    async openTowers(checkpoint, onBytes) {
      const { findTowers } = await import('./siglip/locations.js');
      const { openTowersOnDisk } = await import('./siglip/open-towers.js');
      return openTowersOnDisk(findTowers(checkpoint, folder), { checkpoint, runtime, backend: 'wasm', onBytes });
    },
  }).catch((error: unknown) => {
    throw asCriticError(error, 'bad-model', `Cannot load the model in ${folder}`);
  });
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
