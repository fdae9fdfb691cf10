import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as runtime from 'onnxruntime-web';
import type { Backend } from '../../src/core/types.js';
import { reusing } from '../../src/model/siglip/reuse.js';
import { loadCritic } from '../../src/node/index.js';
import { openTowersOnDisk } from '../../src/node/siglip/open-towers.js';
import { prepareTowers } from '../../src/node/siglip/pull.js';
import { decodeStep } from '../../src/node/step-files.js';
import type { RunStep } from '../../src/runs/types.js';
import { checkpointIn } from './checkpoint.js';
import { pairsOf, writePairs } from './pairs.js';

export type Cosines = Record<'patches' | 'embeddings' | 'differences' | 'texts', number>;

/** The least cosine between the quantized towers on WASM and the checkpoint in PyTorch. */
export async function cosinesToPyTorch(checkpointFolder: string, steps: RunStep[]): Promise<Cosines> {
  const checkpoint = await checkpointIn(checkpointFolder);
  const folder = await prepareTowers(checkpoint, { from: checkpointFolder });
  runtime.env.wasm.numThreads ??= 1;
  const towers = reusing(await openTowersOnDisk(folder, { checkpoint, runtime, backend: 'wasm' }));
  const scratch = await mkdtemp(join(tmpdir(), 'viscritic-'));
  try {
    await writePairs(scratch, await pairsOf(steps, towers), towers);
    const command = ['-m', 'training.siglip.cosines', scratch, checkpointFolder];
    return JSON.parse((await promisify(execFile)('training/python', command)).stdout) as Cosines;
  } finally {
    await towers.close();
    await rm(scratch, { recursive: true });
  }
}

export async function scoreOn(
  backend: Backend,
  model: string,
  steps: RunStep[],
): Promise<{ success: number; milliseconds: number }[]> {
  const critic = await loadCritic({ model, backend });
  try {
    const scores = [];
    for (const step of steps) {
      const frames = await decodeStep(step);
      const started = performance.now();
      const { success } = await critic.score({ ...frames, action: step.action, task: step.task });
      scores.push({ success, milliseconds: performance.now() - started });
    }
    return scores;
  } finally {
    await critic.close();
  }
}
