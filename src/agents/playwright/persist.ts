import type { Page } from 'playwright-core';
import { sleep } from '../../core/watch/time.js';

const RETRY_MS = 40;
const SLOWEST_RETRY_MS = 400;

/**
 * A navigation can take the document from under any call, so a failed one is tried again on the next document. A chain
 * of redirects may be of any length: only failures with no navigation between them count towards giving up.
 */
export async function persist<Value>(
  page: Page,
  stop: AbortSignal,
  work: () => Promise<Value>,
  tries = 10,
): Promise<Value> {
  let failures = 0;
  const forgive = (): void => void (failures = 0);
  try {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (++failures === tries || stop.aborted || page.isClosed()) throw error;
        page.off('framenavigated', forgive).on('framenavigated', forgive);
        await sleep(Math.min(RETRY_MS * failures, SLOWEST_RETRY_MS));
      }
    }
  } finally {
    page.off('framenavigated', forgive);
  }
}
