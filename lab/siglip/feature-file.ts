import { compareFrames } from '../../src/core/features/scene.js';
import { chooseViews } from '../../src/core/features/views.js';
import { towerFeeds } from '../../src/model/siglip/feeds.js';
import { LOOKS_VERSION, type Checkpoint } from '../../src/model/siglip/folder.js';
import { chooseLooks, cutLooks, LOOK_KINDS, textsOf } from '../../src/model/siglip/looks.js';
import { toPatches } from '../../src/model/siglip/packing.js';
import type { Towers } from '../../src/model/siglip/towers.js';
import { decodeStep } from '../../src/node/step-files.js';
import type { RunStep } from '../../src/runs/types.js';
import { writeTensorFile, type StoredTensor } from './tensor-file.js';

export interface FeatureJob {
  towers: Towers;
  checkpoint: Checkpoint;
  steps: RunStep[];
  /** Also stores what went into the towers, for PyTorch to run them itself. */
  withInputs?: boolean;
  onStep?: () => void;
}

/** Writes SigLIP's features of each step, which `training/siglip/data.py` reads. */
export async function writeFeatureFile(path: string, job: FeatureJob): Promise<void> {
  const { towers, checkpoint, steps, withInputs, onStep } = job;
  const tensors: Record<string, StoredTensor> = {};
  const append = (name: string, row: number[], ...parts: StoredTensor['parts']): void =>
    void (tensors[name] ??= { shape: [-1, ...row], parts: [] }).parts.push(...parts);

  for (const step of steps) {
    const { action, task } = step;
    const { before, after } = await decodeStep(step);
    const scene = compareFrames(before, after, action);
    const views = chooseViews(scene);
    const { look_views: lookViews, ...features } = await towerFeeds(towers, { scene, views, action, task });
    for (const [name, { data, dims }] of Object.entries(features)) append(name, dims.slice(1), data);
    append('look_views', [LOOK_KINDS.length], lookViews.data);
    append('views', [], Int32Array.of(views.length));
    if (withInputs) {
      const pictures = cutLooks(scene, chooseLooks(scene, views), towers.patch).map((each) => toPatches(each, towers));
      const [phrase, goal] = textsOf(action, task).map(towers.tokenize);
      append('patch_counts', [], Int32Array.of(pictures.flatMap(({ positions }) => positions).length));
      append('positions', [], ...pictures.map(({ positions }) => Int32Array.from(positions)));
      append('patch_pictures', [], ...pictures.map(({ positions }, i) => new Int32Array(positions.length).fill(i)));
      append('patches', [3 * towers.patch ** 2], ...pictures.map(({ values }) => values));
      append('token_ids', [2, towers.textLength], Int32Array.from([...phrase, ...(goal ?? phrase)]));
    }
    onStep?.();
  }
  // safetensors cannot map a tensor that is out of alignment, so the bytes go last.
  const { patches, ...aligned } = tensors;
  await writeTensorFile(path, patches ? { ...aligned, patches } : aligned, {
    siglip: JSON.stringify({ ...checkpoint, looks: LOOKS_VERSION }),
    ids: JSON.stringify(steps.map(({ id }) => String(id))),
  });
}
