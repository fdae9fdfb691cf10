import { CriticError } from '../errors.js';

export function abortError(signal: AbortSignal): CriticError {
  return new CriticError('aborted', 'The step was aborted.', { cause: signal.reason });
}

/** Settles as `work` does, unless the signal fires or `limit.ms` pass first. */
export function guard<Value>(
  work: Promise<Value>,
  signal: AbortSignal | undefined,
  limit?: { ms: number; what: string },
): Promise<Value> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let onAbort = (): void => {};
  return new Promise<Value>((resolve, reject) => {
    work.then(resolve, reject);
    if (limit) {
      timer = setTimeout(() => reject(new CriticError('timeout', `${limit.what} did not finish in time.`)), limit.ms);
    }
    if (!signal) return;
    onAbort = () => reject(abortError(signal));
    if (signal.aborted) onAbort();
    else signal.addEventListener('abort', onAbort);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
  });
}

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await guard(new Promise((resolve) => (timer = setTimeout(resolve, Math.max(0, ms)))), signal);
  } finally {
    clearTimeout(timer);
  }
}
