import { CriticError } from '../core/errors.js';
import { describeValue, LIMITS } from '../core/input.js';

export interface Queue {
  /**
   * Runs `job` after every earlier one has ended. An abort rejects at once; a job that has already begun still
   * ends before the next begins, and its result is dropped.
   */
  run<Result>(job: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
  /** Rejects every open and later call with `closed`. Resolves when the running job, if any, has ended. */
  close(): Promise<void>;
}

interface Call {
  execute(): Promise<void>;
  fail(error: CriticError): void;
}

export function abortedError(signal: AbortSignal): CriticError {
  return new CriticError('aborted', 'The call was aborted.', { cause: signal.reason });
}

/** Only Node has it, and only there do jobs run on the caller's thread. Taken now, before a test can fake timers. */
const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => unknown };

/** One job at a time, so that calls end in their order and SigLIP's sessions never overlap. */
export function createQueue(maxDepth: number = LIMITS.queueDepth): Queue {
  const waiting = new Set<Call>();
  let running: Call | undefined;
  let drained = Promise.resolve();
  let closed = false;

  const closedError = (): CriticError => new CriticError('closed', 'This critic is closed. Load a new one.');

  async function drain(): Promise<void> {
    // A Set's iterator also visits what is added on the way.
    for (running of waiting) {
      waiting.delete(running);
      await running.execute();
      // A job on raw pixels awaits only promises, so a run of them would starve the host's timers and sockets.
      if (setImmediate) await new Promise<void>((resolve) => setImmediate(resolve));
    }
    running = undefined;
  }

  return {
    run(job, signal) {
      return new Promise((resolve, reject) => {
        if (closed) throw closedError();
        if (signal && typeof signal.addEventListener !== 'function') {
          throw new CriticError('bad-input', `signal must be an AbortSignal, not ${describeValue(signal)}.`);
        }
        if (signal?.aborted) throw abortedError(signal);
        if (waiting.size >= maxDepth) {
          throw new CriticError('too-large', `${maxDepth} calls are already waiting. Await some before making more.`);
        }
        const onAbort = (): void => call.fail(abortedError(signal!));
        const call: Call = {
          async execute() {
            try {
              resolve(await job());
            } catch (error) {
              reject(error);
            } finally {
              signal?.removeEventListener('abort', onAbort);
            }
          },
          fail(error) {
            waiting.delete(call);
            signal?.removeEventListener('abort', onAbort);
            reject(error);
          },
        };
        signal?.addEventListener('abort', onAbort);
        waiting.add(call);
        if (!running) drained = drain();
      });
    },

    close() {
      closed = true;
      running?.fail(closedError());
      for (const call of waiting) call.fail(closedError());
      return drained;
    },
  };
}
