import * as runtime from 'onnxruntime-web';
import { asCriticError } from '../core/errors.js';
import type { CheckedLoadOptions } from '../core/input.js';
import type { Encoders } from '../model/encoders/encoders.js';
import { createEngine, type Engine } from '../model/engine.js';
import { modelFolder, readerOf } from './model-folder.js';
import { loadDecoder } from './pictures.js';
import { optimiseOnlyHotWasm } from './wasm-tiering.js';

export function failed(error: unknown): never {
  throw asCriticError(error, 'critic-failed', 'The critic failed');
}

/** On onnxruntime-web's WASM build. */
export async function openWasmEngine(options: CheckedLoadOptions, encoders?: Encoders): Promise<Engine> {
  const { threshold, onProgress } = options;
  const folder = modelFolder(options.model);
  // The runtime reads this once in a process. Left alone it would take up to four of the agent's cores.
  runtime.env.wasm.numThreads ??= options.threads ?? 1;
  optimiseOnlyHotWasm();
  return createEngine({
    runtime,
    encoders,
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
}
