import { Worker } from 'node:worker_threads';
import type { Critic, Frame, LoadOptions, Step, Verdict } from '../../core/types.js';

/** The main thread hands out work only between its own steps, so each thread keeps one in hand. */
export const STEPS_PER_THREAD = 2;

class Thread {
  private readonly worker: Worker;
  private readonly waiting: ((verdict?: Verdict) => void)[] = [];
  private isReady = false;

  constructor(options: LoadOptions) {
    this.worker = new Worker(new URL('./thread.js', import.meta.url), {
      workerData: options,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    this.worker.on('message', (message: Verdict | 'ready') => {
      if (message === 'ready') this.isReady = true;
      else this.waiting.shift()?.(message);
    });
    // An exit follows every error.
    this.worker.on('error', () => {});
    this.worker.on('exit', () => {
      this.isReady = false;
      for (const answer of this.waiting.splice(0)) answer();
    });
  }

  get hasRoom(): boolean {
    return this.isReady && this.waiting.length < STEPS_PER_THREAD;
  }

  /** Gives nothing if the thread ends first. */
  score(step: Step<Frame>): Promise<Verdict | undefined> {
    this.worker.postMessage(step);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}

/**
 * Spreads overlapping calls over `critic` and more like it in other threads. A thread joins in when it has loaded, so
 * a short job never waits for one. Closing the pool leaves `critic` open.
 */
export function createPool(critic: Critic<Frame>, threads: number, model?: string): Critic<Frame> {
  const { backend, threshold } = critic;
  const others = Array.from({ length: threads - 1 }, () => new Thread({ model, backend, threshold }));
  return {
    backend,
    threshold,
    score: async (step) => (await others.find(({ hasRoom }) => hasRoom)?.score(step)) ?? critic.score(step),
    close: async () => void (await Promise.all(others.map((thread) => thread.close()))),
  };
}
