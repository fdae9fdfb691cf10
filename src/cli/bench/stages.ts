import * as runtime from 'onnxruntime-web';
import { observe } from '../../core/features/observation.js';
import { compareFrames } from '../../core/features/scene.js';
import { verdictOf } from '../../core/verdict/verdict.js';
import { feedsOf } from '../../model/feeds.js';
import { readFolder } from '../../model/folder.js';
import { languageOf } from '../../model/graphs.js';
import { builderFor } from '../../model/inputs.js';
import { rolesOf } from '../../model/manifest.js';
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
  const opened: Network[] = [];
  const open = async (graph: Uint8Array): Promise<Network> => {
    const network = await openNetwork(runtime, 'wasm', graph);
    opened.push(network);
    const run: Network['run'] = (feeds) => {
      ends('prepare');
      return network.run(feeds).finally(() => ends('infer'));
    };
    return { ...network, run };
  };
  const folder = await readFolder((file) => readModelFile(modelFolder(), file));
  const { manifest } = folder;
  const roles = rolesOf(manifest);
  const read = readWith(await open(folder.files.get(roles.reader.graph)!));
  const pixels = await open(folder.files.get(roles.pixels.graph)!);
  const language = languageOf(folder, open);
  const buildInput = builderFor(manifest)(language);
  // The text encoder compiles on first use, which is no part of a verdict's time.
  await language.encode([language.respell('ready')]);
  stages.prepare = stages.infer = 0;

  last = performance.now();
  for (let round = 0; round < rounds; round++) {
    for (const { files, action, task } of pairs) {
      const { before, after } = await createPairDecoder()(files.before, files.after);
      ends('decode');
      const scene = compareFrames(before, after, action);
      ends('compare');
      const input = await buildInput(await observe(scene, read), { action, task }, read);
      const { answer } = await pixels.run(feedsOf(input));
      verdictOf({ scene, input, action, before, after, answer }, manifest.calibration, 0.5);
      ends('readBack');
    }
  }
  for (const network of opened) await network.close();
  return stages;
}
