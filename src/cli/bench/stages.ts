import * as runtime from 'onnxruntime-web';
import { buildModelInput } from '../../core/features/model-input.js';
import { compareFrames } from '../../core/features/scene.js';
import { verdictOf } from '../../core/verdict/verdict.js';
import { feedsOf } from '../../model/feeds.js';
import { parseManifest } from '../../model/manifest.js';
import { openNetwork, type Network } from '../../model/network.js';
import { readWith } from '../../model/reader.js';
import { modelFolder, readModelFile } from '../../node/model-folder.js';
import { createPairDecoder } from '../../node/pair-decoder.js';
import type { Pair } from './pairs.js';

export type Stages = Record<'decode' | 'compare' | 'prepare' | 'infer' | 'readBack', number>;

/** The engine's own steps with a clock between them: mean milliseconds for a verdict from two PNG files. */
export async function timeStages(pairs: Pair[], rounds: number): Promise<Stages> {
  const stages: Stages = { decode: 0, compare: 0, prepare: 0, infer: 0, readBack: 0 };
  let last = 0;
  const ends = (stage: keyof Stages): void => {
    const now = performance.now();
    stages[stage] += (now - last) / (pairs.length * rounds);
    last = now;
  };
  const open = async (file: string): Promise<Network> => {
    const network = await openNetwork(runtime, 'wasm', await readModelFile(modelFolder(), file));
    const run: Network['run'] = (feeds) => {
      ends('prepare');
      return network.run(feeds).finally(() => ends('infer'));
    };
    return { ...network, run };
  };
  const { calibration } = parseManifest(await readModelFile(modelFolder(), 'manifest.json'));
  const [reader, critic] = [await open('reader.onnx'), await open('critic.onnx')];

  last = performance.now();
  for (let round = 0; round < rounds; round++) {
    for (const { files, action, task } of pairs) {
      const { before, after } = await createPairDecoder()(files.before, files.after);
      ends('decode');
      const scene = compareFrames(before, after, action);
      ends('compare');
      const input = await buildModelInput(scene, action, task, readWith(reader));
      const { answer } = await critic.run(feedsOf(input));
      verdictOf({ scene, views: input.views, action, before, after, answer }, calibration, 0.5);
      ends('readBack');
    }
  }
  await reader.close();
  await critic.close();
  return stages;
}
