import sharp from 'sharp';
import { loadCritic } from 'viscritic';
import { stepAt } from './frames.js';

const encode = ({ data, width, height }) =>
  sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();

/** Memory is that of this process. */
export async function start(width, height) {
  const critic = await loadCritic({ backend: 'wasm' });
  return {
    async score(from, to) {
      for (let index = from; index < to; index++) {
        const step = stepAt(index, width, height);
        await critic.score(index % 5 ? step : { ...step, after: await encode(step.after) });
      }
    },
    memory: async () => process.memoryUsage.rss(),
    close: () => critic.close(),
  };
}
