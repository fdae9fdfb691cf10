import { availableParallelism, cpus } from 'node:os';
import type { Backend, Critic, Step } from '../../core/types.js';
import { loadCritic } from '../../node/load-critic.js';
import type { Picture } from '../../node/pictures.js';
import { pixelmatchScore } from '../../runs/figures/baselines.js';
import { startProgress } from '../progress.js';
import { timeLiveSteps, type LiveCost } from './live.js';
import { tripled, type Pair } from './pairs.js';
import { ifAvailable, openOdiff, openScreenshot, timeSiglipPasses, type Peer } from './peers.js';
import { peakMegabytes, timeColdStart, timeStepFile } from './processes.js';
import { race, type Contestant, type Timing } from './race.js';
import { timeStages, type Stages } from './stages.js';

export type Entrant = 'decoded' | 'pixelmatch' | 'files' | 'odiff' | 'screenshot' | 'tripled';

/** Times are in milliseconds. The stages and the figures of whole processes are always those of WASM. */
export interface Benchmark {
  hardware: { processor: string; cores: number; platform: string; node: string };
  backend: Backend;
  pairs: number;
  rounds: number;
  timings: Partial<Record<Entrant, Timing>>;
  live?: LiveCost;
  siglipPasses?: number;
  stages: Stages;
  coldStart: { critic: number; emptySession: number };
  peakMegabytes: number;
  stepsPerSecond?: { oneCore: number; twoCores: number; megabytes: number };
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
    live: await ifAvailable('A live step', timeLiveSteps(critic, rounds), missing),
    stages: await timeStages(pairs, rounds),
    siglipPasses: await ifAvailable('SigLIP', timeSiglipPasses(), missing),
    coldStart: await timeColdStart(pairs, rounds, folder),
    peakMegabytes: await peakMegabytes(pairs, rounds, folder),
    stepsPerSecond: await ifAvailable('Two cores', timeStepFile(pairs, rounds, folder), missing),
    missing,
  };
}

/** A critic remembers the words that it has encoded, so on WASM each round has a new one. A new GPU would compile anew. */
function forgetful(shared: Critic<Picture>, first: Pair, stepOf: (pair: Pair) => Step<Picture>): Peer {
  let own: Critic<Picture> | undefined;
  const contestant: Contestant = async (pair) => {
    if (pair === first && shared.backend === 'wasm') {
      await own?.close();
      own = await loadCritic({ backend: 'wasm', threads: 1 });
    }
    return () => (own ?? shared).score(stepOf(pair));
  };
  return { contestant, close: () => own?.close() };
}

async function raceThePeers(
  critic: Critic<Picture>,
  pairs: Pair[],
  rounds: number,
  missing: Record<string, string>,
): Promise<Benchmark['timings']> {
  const odiff = await ifAvailable('odiff', openOdiff(), missing);
  const screenshot = await ifAvailable('page.screenshot()', openScreenshot(), missing);
  const decoded = forgetful(critic, pairs[0], (pair) => pair);
  const files = forgetful(critic, pairs[0], (pair) => ({ ...pair, ...pair.files }));
  const progress = startProgress('Timing', pairs.length * (rounds + 1));
  try {
    return await race<Entrant>(
      {
        decoded: decoded.contestant,
        pixelmatch:
          ({ before, after }) =>
          () =>
            pixelmatchScore(before, after),
        files: files.contestant,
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
    for (const peer of [decoded, files, screenshot]) await peer?.close();
  }
}
