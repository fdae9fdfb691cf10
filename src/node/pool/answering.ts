import { Worker } from 'node:worker_threads';

/** A thread that answers questions in their order. It may say 'ready' unasked. */
export class AnsweringThread<Question, Answer> {
  isReady = false;
  private hasEnded = false;
  private readonly worker: Worker;
  private readonly waiting: ((answer?: Answer) => void)[] = [];

  constructor(script: URL, workerData?: unknown) {
    this.worker = new Worker(script, { workerData, resourceLimits: { maxYoungGenerationSizeMb: 8 } });
    this.worker.on('message', (message: Answer | 'ready') => {
      if (message === 'ready') this.isReady = true;
      else this.waiting.shift()?.(message);
    });
    // An exit follows every error.
    this.worker.on('error', () => {});
    this.worker.on('exit', () => {
      [this.isReady, this.hasEnded] = [false, true];
      for (const answer of this.waiting.splice(0)) answer();
    });
  }

  get unanswered(): number {
    return this.waiting.length;
  }

  /** For what needs no answer. */
  tell(message: Question): void {
    this.worker.postMessage(message);
  }

  /** Gives nothing if the thread ends first. */
  async ask(question: Question): Promise<Answer | undefined> {
    if (this.hasEnded) return undefined;
    this.tell(question);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}
