// The rival gets a worker of its own, as the critic has.
import { expose } from 'comlink';
import pixelmatch from 'pixelmatch';
import { decode } from '../../browser/worker/decode.js';
import type { Frame } from '../../core/types.js';

const api = {
  decode: async (url: string): Promise<Frame> => decode(await (await fetch(url)).blob(), url),
  diff: (before: Frame, after: Frame): number =>
    pixelmatch(before.data, after.data, undefined, after.width, after.height),
};

export type PixelmatchWorker = typeof api;

expose(api);
