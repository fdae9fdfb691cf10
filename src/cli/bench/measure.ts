import { availableParallelism, cpus } from 'node:os';
import type { Backend, Critic } from '../../core/types.js';
import type { Picture } from '../../node/pictures.js';
import { pixelmatchScore } from '../../runs/figures/baselines.js';
import { startProgress } from '../progress.js';
import { tripled, type Pair } from './pairs.js';
import { ifAvailable, openOdiff, openScreenshot, timeSiglipPasses } from './peers.js';
import { peakMegabytes, timeColdStart, timeStepFile } from './processes.js';
import { race, type Timing } from './race.js';
import { timeStages, type Stages } from './stages.js';

export type Entrant = 'decoded' | 'pixelmatch' | 'files' | 'odiff' | 'screenshot' | 'tripled';

/** Times are in milliseconds. The stages and the figures of whole processes are always those of WASM. */
export interface Benchmark {
  hardware: { processor: string; cores: number; platform: string; node: string };
  backend: Backend;
  pairs: number;
  rounds: number;
  timings: Partial<Record<Entrant, Timing>>;
  siglipPasses?: number;
  stages: Stages;
  coldStart: { critic: number; emptySession: number };
  peakMegabytes: number;
  stepsPerSecond?: { oneCore: number; twoCores: number };
  /** Why a peer was left out. */
  missing: Record<string, string>;
}

export async function measure(
  critic: Critic<Picture>,
  pairs: Pair[],
  rounds: number,
  folder: string,
): Promise<Benchmark> {
  const missing: Record<string, string> = {};
  return {
    hardware: {
      processor: cpus()[0]?.model.trim() ?? 'unknown',
      cores: availableParallelism(),
      platform: `${process.platform} ${process.arch}`,
      node: process.versions.node,
    },
    backend: critic.backend,
    pairs: pairs.length,
    rounds,
    timings: await raceThePeers(critic, pairs, rounds, missing),
    stages: await timeStages(pairs, rounds),
    siglipPasses: await ifAvailable('SigLIP', timeSiglipPasses(), missing),
    coldStart: await timeColdStart(pairs, rounds, folder),
    peakMegabytes: await peakMegabytes(pairs, rounds, folder),
    stepsPerSecond: await ifAvailable('Two cores', timeStepFile(pairs, rounds, folder), missing),
    missing,
  };
}

async function raceThePeers(
  critic: Critic<Picture>,
  pairs: Pair[],
  rounds: number,
  missing: Record<string, string>,
): Promise<Benchmark['timings']> {
  const odiff = await ifAvailable('odiff', openOdiff(), missing);
  const screenshot = await ifAvailable('page.screenshot()', openScreenshot(), missing);
  const progress = startProgress('Timing', pairs.length * (rounds + 1));
  try {
    return await race<Entrant>(
      {
        decoded: (pair) => () => critic.score(pair),
        pixelmatch:
          ({ before, after }) =>
          () =>
            pixelmatchScore(before, after),
        files: (pair) => () => critic.score({ ...pair, ...pair.files }),
        odiff,
        screenshot: screenshot?.contestant,
        tripled: (pair) => tripled(pair).then((large) => () => critic.score(large)),
      },
      pairs,
      rounds,
      progress.advance,
    );
  } finally {
    progress.clear();
    await screenshot?.close();
  }
}
