// What a tab's own watcher cannot know of the driver, as findings for it.
import type { EventEmitter } from 'node:events';
import { pathOf } from '../../core/live/requests.js';
import { quote } from '../../core/text/quote.js';
import type { Validator } from '../../core/watch/watcher.js';
import type { Tab } from './tabs.js';

/** Under 0.9, so that a verdict which it overturns is not sure. */
const CONFIDENCE = 0.8;

export const UNSURE_OF_TAB: Validator = () => ({
  source: 'tab',
  detail: 'it is not certain which tab the action went to',
  doubt: true,
});

export const CAME_TO_THE_FRONT: Validator = ({ verdict }) =>
  verdict.outcome === 'no-op'
    ? { source: 'tab', detail: 'another tab came to the front', outcome: 'success', confidence: CONFIDENCE }
    : undefined;

/** Has the watcher of `judged` count a tab that the driver opened as it counts a popup. */
export function adopt(opened: Tab, judged: Tab): Validator {
  const { page } = opened;
  (judged.page as unknown as EventEmitter).emit('popup', page);
  return async () => {
    const statusOf = (): number | undefined =>
      (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.responseStatus;
    const status = opened.hasDialog ? undefined : await page.evaluate(statusOf).catch(() => undefined);
    const hasFailed = page.url().startsWith('chrome-error:') || (status ?? 0) >= 400;
    if (!hasFailed) return { source: 'tab', detail: 'what the new tab shows was not judged', doubt: true };
    const detail = status
      ? `a new tab opened at ${quote(pathOf(page.url()))} with status ${status}`
      : 'a new tab failed to load';
    return { source: 'tab', detail, outcome: 'page-error' };
  };
}
