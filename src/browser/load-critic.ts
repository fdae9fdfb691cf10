import { asCriticError, CriticError } from '../core/errors.js';
import { checkLoadOptions, describeValue } from '../core/input.js';
import { checkStep } from '../core/step.js';
import type { Backend, Critic, LoadOptions } from '../core/types.js';
import { abortedError, createQueue } from '../model/queue.js';
import { manifestUrl, shippedFiles } from './model-files.js';
import { WorkerLink } from './worker/link.js';
import { moving, pack, withParcels, type Picture } from './worker/parcel.js';
import type { CriticWorker } from './worker/protocol.js';

export interface BrowserLoadOptions extends LoadOptions {
  /** How long one verdict may take before the worker counts as hung and is replaced; 30,000. */
  timeoutMs?: number;
  /** The absolute URL of a SigLIP folder's `transformers.js`. Needed only if the folder is on another origin. */
  transformersUrl?: string;
}

/** The runtime reports no progress while it downloads, which takes minutes on a slow line. */
const LOAD_SILENCE_MS = 300_000;
const LONGEST_TIMEOUT_MS = 3_600_000;

function withServingAdvice(error: CriticError): CriticError {
  if (error.code !== 'bad-model') return error;
  const advice =
    "'siglip' is the folder siglip/ beside the page. Make it with: viscritic pull siglip --out public/siglip";
  return new CriticError('bad-model', `${error.message}\n${advice}`, { cause: error });
}

function checkTimeout(timeoutMs = 30_000): number {
  if (typeof timeoutMs === 'number' && timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS) return timeoutMs;
  throw new CriticError('bad-input', `timeoutMs must be above 0 and at most an hour, not ${describeValue(timeoutMs)}.`);
}

function checkTransformersUrl(url?: string): string | undefined {
  if (url === undefined || (typeof url === 'string' && /^[a-z-]+:/i.test(url))) return url;
  throw new CriticError('bad-input', `transformersUrl must be an absolute URL, not ${describeValue(url)}.`);
}

function spawn(onProgress?: LoadOptions['onProgress']): WorkerLink<CriticWorker> {
  try {
    // Bundlers recognise a worker only in exactly this form.
    const worker = new Worker(new URL('../../workers/critic.worker.js', import.meta.url), { type: 'module' });
    return new WorkerLink(worker, onProgress);
  } catch (error) {
    throw asCriticError(error, 'no-backend', "Cannot start the critic's worker");
  }
}

/**
 * Loads the critic in a Web Worker. A worker that dies, hangs or loses its GPU fails the running call, and is replaced
 * for the next one.
 *
 * @example
 * const critic = await loadCritic();
 * const verdict = await critic.score({ before, after, action: 'click the Save button' });
 */
export async function loadCritic(options: BrowserLoadOptions = {}): Promise<Critic<Picture>> {
  const { model, backend: wanted, threshold, threads = 1, signal, onProgress } = checkLoadOptions(options);
  const timeoutMs = checkTimeout(options.timeoutMs);
  if (signal?.aborted) throw abortedError(signal);

  const transformersUrl = checkTransformersUrl(options.transformersUrl);
  const manifest = model === undefined ? undefined : manifestUrl(model);
  const request = { shipped: shippedFiles(), manifest, transformersUrl, backend: wanted, threshold, threads };
  const queue = createQueue();
  let link = spawn(onProgress);
  let backend: Backend;

  async function load(): Promise<void> {
    try {
      backend = await link.call((worker) => worker.load(request), LOAD_SILENCE_MS);
    } catch (error) {
      const failure = asCriticError(error, 'critic-failed', 'Cannot start the critic');
      link.end(failure);
      throw model === 'siglip' ? withServingAdvice(failure) : failure;
    }
  }

  function restart(): Promise<void> {
    link = spawn();
    return load();
  }

  const abortLoad = (): void => link.end(abortedError(signal!));
  signal?.addEventListener('abort', abortLoad);
  await load().finally(() => signal?.removeEventListener('abort', abortLoad));

  return {
    threshold,
    get backend() {
      return backend;
    },

    async score(step, callOptions) {
      const { before, after, ...meant } = checkStep(step);
      return withParcels([pack(before, 'The before picture'), pack(after, 'The after picture')], (packed) =>
        queue.run(async () => {
          if (!link.isAlive) await restart();
          const parcels = await packed;
          const message = moving({ before: parcels[0], after: parcels[1], ...meant }, parcels);
          return link.call((worker) => worker.score(message), timeoutMs);
        }, callOptions?.signal),
      );
    },

    weigh(step, callOptions) {
      return queue.run(async () => {
        if (!link.isAlive) await restart();
        return link.call((worker) => worker.weigh(step), timeoutMs);
      }, callOptions?.signal);
    },

    close() {
      const drained = queue.close();
      link.end(new CriticError('closed', 'This critic is closed.'));
      return drained;
    },
  };
}
