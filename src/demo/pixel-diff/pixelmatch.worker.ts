// The rival gets a worker of its own, as the critic has.
import { expose } from 'comlink';
import { decode } from '../../browser/worker/decode.js';
import type { Frame } from '../../core/types.js';
import { pixelmatchScore } from '../../runs/figures/baselines.js';

const api = {
  decode: async (url: string): Promise<Frame> => decode(await (await fetch(url)).blob(), url),
  diff: async (before: ImageBitmap | Blob | Frame, after: ImageBitmap | Blob | Frame): Promise<number> =>
    pixelmatchScore(await decode(before, 'The before picture'), await decode(after, 'The after picture')),
};

export type PixelmatchWorker = typeof api;

expose(api);
