import type { CDPSession, Page } from 'playwright-core';

const sessions = new WeakMap<Page, Promise<CDPSession | undefined>>();

/** One session for all of a page's watchers, which ends with the page. Only Chromium gives one. */
export function devToolsOf(page: Page): Promise<CDPSession | undefined> {
  if (!sessions.has(page)) {
    const opening = page.context().newCDPSession(page);
    sessions.set(
      page,
      opening.catch(() => undefined),
    );
  }
  return sessions.get(page)!;
}
