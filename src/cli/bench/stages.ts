import * as runtime from 'onnxruntime-web';
import { createEngine } from '../../model/engine.js';
import { modelFolder, readModelFile } from '../../node/model-folder.js';
import { createPairDecoder } from '../../node/pair-decoder.js';
import type { Pair } from './pairs.js';

export type Stages = Record<'decode' | 'compare' | 'prepare' | 'infer' | 'readBack', number>;

/** The real engine with a clock on its stages: mean milliseconds for a verdict from two PNG files. */
export async function timeStages(pairs: Pair[], rounds: number): Promise<Stages> {
  const stages: Stages = { decode: 0, compare: 0, prepare: 0, infer: 0, readBack: 0 };
  let last = 0;
  const ends = (stage: keyof Stages): void => {
    const now = performance.now();
    stages[stage] += (now - last) / (pairs.length * rounds);
    last = now;
  };
  const read = (file: string) => readModelFile(modelFolder(), file);
  const engine = await createEngine({ runtime, backend: 'wasm', read, threshold: 0.5, onStageEnd: ends });

  last = performance.now();
  for (let round = 0; round < rounds; round++) {
    for (const { files, action, task } of pairs) {
      const { before, after } = await createPairDecoder()(files.before, files.after);
      ends('decode');
      await engine.judge({ before, after, action, task });
      ends('readBack');
    }
  }
  await engine.close();
  return stages;
}
