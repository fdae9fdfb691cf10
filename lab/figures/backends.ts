import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Backend } from '../../src/core/types.js';
import { loadCritic } from '../../src/node/index.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { decodeStep } from '../../src/node/step-files.js';
import { countGpuWork, type GpuWork } from './gpu-work.js';

export type Scores = Record<'pytorch' | Backend, number[]> & { gpuWork: GpuWork[] };

/** The shipped model's `success` for each labelled step, unquantized in PyTorch and quantized on both backends. */
export async function scoreOnEveryBackend(file: string): Promise<Scores> {
  const [pytorch, wasm, gpuWork] = [await scoreInPyTorch(file), await scoreOnWasm(file), await countGpuWork(file)];
  return { pytorch, wasm, webgpu: gpuWork.map(({ verdict }) => verdict.success), gpuWork };
}

async function scoreOnWasm(file: string): Promise<number[]> {
  const critic = await loadCritic({ backend: 'wasm' });
  const scores: number[] = [];
  try {
    for (const step of await readLabelledSteps([file]))
      scores.push((await critic.score({ ...(await decodeStep(step)), action: step.action, task: step.task })).success);
  } finally {
    await critic.close();
  }
  return scores;
}

async function scoreInPyTorch(file: string): Promise<number[]> {
  const folder = await mkdtemp(join(tmpdir(), 'viscritic-'));
  try {
    const index = join(folder, 'steps.json');
    execFileSync(process.execPath, ['--import', 'tsx', 'lab/prepare/main.ts', file, '--out', index]);
    return JSON.parse(
      execFileSync('training/python', ['-m', 'training.predict', index], { encoding: 'utf8' }),
    ) as number[];
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const largestGap = (a: number[], b: number[]): number =>
  Math.max(...a.map((value, i) => Math.abs(value - b[i])));
