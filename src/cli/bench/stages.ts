import * as runtime from 'onnxruntime-web';
import { compareFrames } from '../../core/features/scene.js';
import { createEngine, type Runtime } from '../../model/engine.js';
import { modelFolder, readModelFile } from '../../node/model-folder.js';
import { createPairDecoder } from '../../node/pair-decoder.js';
import type { Pair } from './pairs.js';

export type Stages = Record<'decode' | 'compare' | 'prepare' | 'infer' | 'readBack', number>;

/** A runtime that tells when each network's run begins and ends. */
function clocked(ends: (stage: keyof Stages) => void): Runtime {
  async function create(graph: Uint8Array, options: runtime.InferenceSession.SessionOptions): Promise<object> {
    const session = await runtime.InferenceSession.create(graph, options);
    return {
      run(feeds: runtime.InferenceSession.FeedsType) {
        ends('prepare');
        return session.run(feeds).finally(() => ends('infer'));
      },
      release: () => session.release(),
    };
  }
  return { Tensor: runtime.Tensor, InferenceSession: { create } } as unknown as Runtime;
}

/** The real engine with a clock on its networks: mean milliseconds for a verdict from two PNG files. */
export async function timeStages(pairs: Pair[], rounds: number): Promise<Stages> {
  const stages: Stages = { decode: 0, compare: 0, prepare: 0, infer: 0, readBack: 0 };
  let last = 0;
  const ends = (stage: keyof Stages): void => {
    const now = performance.now();
    stages[stage] += (now - last) / (pairs.length * rounds);
    last = now;
  };
  const read = (file: string) => readModelFile(modelFolder(), file);
  const engine = await createEngine({ runtime: clocked(ends), backend: 'wasm', read, threshold: 0.5 });
  stages.prepare = stages.infer = 0;

  last = performance.now();
  for (let round = 0; round < rounds; round++) {
    for (const { files, action, task } of pairs) {
      const { before, after } = await createPairDecoder()(files.before, files.after);
      ends('decode');
      compareFrames(before, after, action);
      ends('compare');
      await engine.judge({ before, after, action, task });
      ends('readBack');
    }
  }
  await engine.close();
  // The engine compares the frames too, before its first network runs.
  return { ...stages, prepare: stages.prepare - stages.compare };
}
