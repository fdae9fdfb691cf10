// The shipped 8-bit weights on onnxruntime's native build, with features kept on disk: the same answers, far sooner.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Verdict } from '../../src/core/types.js';
import { createEngine } from '../../src/model/engine.js';
import type { Runtime } from '../../src/model/network.js';
import { towersId, type Checkpoint } from '../../src/model/siglip/folder.js';
import { reusing, type FeatureMemory } from '../../src/model/siglip/reuse.js';
import type { Towers } from '../../src/model/siglip/towers.js';
import { modelFolder, readerOf } from '../../src/node/model-folder.js';
import { findTowers } from '../../src/node/siglip/locations.js';
import { openTowersOnDisk } from '../../src/node/siglip/open-towers.js';
import { parseConfig, textGraph, visionGraph } from '../../src/node/siglip/tower-graphs.js';
import { decodeStep } from '../../src/node/step-files.js';
import type { RunStep } from '../../src/runs/types.js';
import { cachePath } from '../support/paths.js';

const THREADS = Number(process.env.THREADS ?? 1);

/** `replacements` are graphs to open instead, by the name of their data file. */
function nativeRuntime(replacements: Record<string, Uint8Array> = {}): Runtime {
  const create = (graph: Uint8Array, { externalData }: { externalData?: { path: string; data: Uint8Array }[] }) =>
    InferenceSession.create(replacements[externalData?.[0].path ?? ''] ?? graph, {
      ...(externalData && { externalData }),
      intraOpNumThreads: THREADS,
    });
  return { Tensor, InferenceSession: { create } } as unknown as Runtime;
}

/** Keyed by the pixels or tokens that went in, so it outlives any change to the samples or the head. */
function featuresOnDisk(checkpoint: Checkpoint): FeatureMemory {
  const folder = cachePath(`siglip/features/${towersId(checkpoint)}`);
  mkdirSync(folder, { recursive: true });
  return {
    get(key) {
      const path = join(folder, key);
      return existsSync(path) ? new Float32Array(new Uint8Array(readFileSync(path)).buffer) : undefined;
    },
    set(key, features) {
      const partial = join(folder, `${process.pid}.partial`);
      writeFileSync(partial, features);
      renameSync(partial, join(folder, key));
    },
  };
}

export async function openNativeTowers(
  checkpoint: Checkpoint,
  folder: string,
  memory = featuresOnDisk(checkpoint),
): Promise<Towers> {
  const { vision, text } = parseConfig(readFileSync(join(folder, 'config.json'), 'utf8'));
  const runtime = nativeRuntime({
    'vision_model.onnx_data': visionGraph(vision, 'unpacked').graph,
    'text_model.onnx_data': textGraph(text, 'unpacked').graph,
  });
  return reusing(await openTowersOnDisk(folder, { checkpoint, runtime, backend: 'cpu' }), memory);
}

/** Each step's verdict from each model. `undefined` is the small shipped critic. */
export async function judgeNatively(
  models: (string | undefined)[],
  steps: RunStep[],
  onStep: () => void = () => undefined,
): Promise<Verdict[][]> {
  const engines = [];
  for (const folder of models.map((model) => modelFolder(model))) {
    engines.push(
      await createEngine({
        runtime: nativeRuntime(),
        backend: 'wasm',
        threshold: 0.5,
        read: readerOf(folder),
        readShipped: readerOf(modelFolder()),
        openTowers: (checkpoint) => openNativeTowers(checkpoint, findTowers(checkpoint, folder)),
      }),
    );
  }
  const verdicts = models.map((): Verdict[] => []);
  for (const step of steps) {
    const decoded = { ...(await decodeStep(step)), action: step.action, task: step.task };
    for (const [i, engine] of engines.entries()) verdicts[i].push(await engine.judge(decoded));
    onStep();
  }
  for (const engine of engines) await engine.close();
  return verdicts;
}
