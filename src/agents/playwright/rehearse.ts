import type { Page } from 'playwright-core';
import { CriticError } from '../../core/errors.js';
import type { Action, Critic, Frame } from '../../core/types.js';
import type { Predictor } from '../best-of-n.js';
import { watchPage, type PageOptions } from './watch-page.js';

export interface Rehearsal extends PageOptions {
  /** The agent's real page, which a rehearsal refuses to touch. */
  live: Page;
  /** A disposable page in the same state, on a staging copy or with writes routed away. It is closed afterwards. */
  open(): Promise<Page>;
  perform(page: Page, action: Action): unknown;
}

/** A state predictor for `bestOfN` that really tries each candidate, in a page of its own. */
export function rehearse(critic: Critic<Frame>, { live, open, perform, ...options }: Rehearsal): Predictor<Frame> {
  return async (action, { task = options.task, signal = options.signal }) => {
    const page = await open();
    if (page === live) throw new CriticError('bad-input', 'A rehearsal needs a disposable page, not the live one.');
    try {
      const watcher = watchPage(critic, page, { ...options, task, signal });
      const { verdict } = await watcher.step(action, () => perform(page, action));
      return { verdict };
    } finally {
      await page.close();
    }
  };
}
