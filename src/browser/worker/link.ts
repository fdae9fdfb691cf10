import { wrap, type Remote } from 'comlink';
import { CriticError } from '../../core/errors.js';
import type { LoadProgress } from '../../core/types.js';
import { valueOf, type Notice, type Reply } from './protocol.js';

interface PendingCall {
  reject(error: CriticError): void;
  restartDeadline(): void;
}

/** One worker's life. Comlink leaves calls pending when a worker dies or hangs; here every call ends. */
export class WorkerLink<Api> {
  private readonly remote: Remote<Api>;
  private readonly pending = new Set<PendingCall>();
  private causeOfEnd: CriticError | undefined;

  constructor(
    private readonly worker: Worker,
    onProgress?: (progress: LoadProgress) => void,
  ) {
    this.remote = wrap<Api>(worker);
    worker.addEventListener('error', (event) => {
      event.preventDefault(); // Reported through the calls, so not as an uncaught error of the page.
      this.end(new CriticError('critic-failed', `The worker failed: ${event.message || 'its script did not load'}`));
    });
    worker.addEventListener('message', ({ data: { broken, progress, isBusy } }: MessageEvent<Notice>) => {
      if (broken) this.end(new CriticError('critic-failed', broken));
      if (progress || isBusy) for (const call of this.pending) call.restartDeadline();
      if (progress) onProgress?.(progress);
    });
  }

  get isAlive(): boolean {
    return !this.causeOfEnd;
  }

  /** Ends the worker if it stays silent for `deadlineMs`, or if it fails for a reason other than its input. */
  async call<Value>(request: (remote: Remote<Api>) => Promise<Reply<Value>>, deadlineMs: number): Promise<Value> {
    if (this.causeOfEnd) throw this.causeOfEnd;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let call!: PendingCall;
    const expire = (): void => this.end(new CriticError('timeout', `The worker gave no answer for ${deadlineMs} ms.`));
    try {
      const reply = await new Promise<Reply<Value>>((resolve, reject) => {
        call = {
          reject,
          restartDeadline() {
            clearTimeout(timer);
            timer = setTimeout(expire, deadlineMs);
          },
        };
        this.pending.add(call);
        call.restartDeadline();
        request(this.remote).then(resolve, reject);
      });
      return valueOf(reply);
    } catch (error) {
      // A runtime that has aborted or lost its device never recovers.
      if (error instanceof CriticError && error.code === 'critic-failed') this.end(error);
      throw error;
    } finally {
      clearTimeout(timer);
      this.pending.delete(call);
    }
  }

  /** Terminating the worker frees its memory and its GPU device. */
  end(cause: CriticError): void {
    this.causeOfEnd ??= cause;
    this.worker.terminate();
    for (const call of this.pending) call.reject(cause);
  }
}
