import { wrap } from 'comlink';
import { PIXELMATCH_THRESHOLD } from '../../runs/figures/baseline-thresholds.js';
import type { PixelmatchWorker } from './pixelmatch.worker.js';

const worker = new Worker(new URL('./pixelmatch.worker.js', import.meta.url), { type: 'module' });
const broken = new Promise<never>((_, reject) => {
  worker.addEventListener('error', () => reject(new Error('pixelmatch did not load. Reload the page.')));
});
broken.catch(() => {}); // It is reported by the calls.

const remote = wrap<PixelmatchWorker>(worker);

export const decodeAt: PixelmatchWorker['decode'] = (url) => Promise.race([remote.decode(url), broken]);

/** The share of pixels that pixelmatch finds changed. */
export const changedShare: PixelmatchWorker['diff'] = (before, after) =>
  Promise.race([remote.diff(before, after), broken]);

/** All that a pixel diff can say, at the threshold that serves it best on the validation steps. */
export function answerTo(changed: number): { ok: boolean; words: string; detail: string } {
  const ok = changed > PIXELMATCH_THRESHOLD;
  const share = changed.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });
  return { ok, words: ok ? 'It worked' : 'No effect', detail: `${share} of pixels changed` };
}
