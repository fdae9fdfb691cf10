import { availableParallelism } from 'node:os';
import { checkLoadOptions } from '../core/input.js';
import type { Critic, Frame } from '../core/types.js';
import { modelFolder, openModelOnDisk } from '../node/model-folder.js';
import { loadDecoder } from '../node/pictures.js';
import { createPool, STEPS_PER_CRITIC } from '../node/pool/pool.js';
import { withCritic, type CriticOptions } from './critic-options.js';

/** Each pair of threads needs its own memory, so more than this must be asked for. */
const DEFAULT_THREADS = 2;
/** Fewer are not worth a thread's start. */
const LEAST_STEPS_FOR_THREADS = 24;

export interface Bulk {
  critic: Critic<Frame>;
  /** How many steps to have under way at once. */
  window: number;
}

async function isSiglip({ model }: CriticOptions): Promise<boolean> {
  return (await openModelOnDisk(modelFolder(model))).manifest.siglip !== undefined;
}

/** A critic for many steps. Every two threads make one critic, which has several steps under way. */
export async function withBulkCritic<Result>(
  options: CriticOptions,
  steps: number,
  work: (bulk: Bulk) => Promise<Result>,
): Promise<Result> {
  // No picture comes twice. The setting is the whole process's, so only a command may change it.
  (await loadDecoder()).cache(false);
  const threads = Math.min(checkLoadOptions(options).threads ?? DEFAULT_THREADS, availableParallelism());
  if (options.backend === 'webgpu' || threads === 1 || steps < LEAST_STEPS_FOR_THREADS || (await isSiglip(options))) {
    return withCritic(options, (critic) => work({ critic, window: 1 }));
  }
  const { loadPairedCritic } = await import('../node/pool/paired-critic.js');
  const critics = Math.floor(threads / 2);
  const critic = await loadPairedCritic({ model: options.model, threshold: options.threshold });
  const pool = createPool(critic, critics, options.model);
  try {
    // One more step for each critic is being decoded meanwhile.
    return await work({ critic: pool, window: critics * (STEPS_PER_CRITIC + 1) });
  } finally {
    await Promise.all([pool.close(), critic.close()]);
  }
}

/** Starts work on up to `window` items before it gives the first result, and keeps their order. */
export async function* ahead<Item, Started>(
  items: AsyncIterable<Item>,
  window: number,
  start: (item: Item) => Started | Promise<Started>,
): AsyncGenerator<Started> {
  const started: (Started | Promise<Started>)[] = [];
  for await (const item of items) {
    if (started.push(start(item)) >= window) yield started.shift()!;
  }
  for (const result of started) yield result;
}
