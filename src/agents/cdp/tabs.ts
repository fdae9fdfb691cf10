import type { Browser, CDPSession, Page } from 'playwright-core';
import { sleep } from '../../core/watch/time.js';
import type { PageWatcher } from '../playwright/watch-page.js';

/** How long a tab that the browser lists may take to show its first document. */
const JOINING_MS = 2000;
const LOOK_EVERY_MS = 20;
const BROWSER_OWN = /^(devtools|chrome-untrusted):|^chrome:\/\/[^/]*\.top-chrome\//;

export interface Tab {
  /** Its DevTools target's. */
  readonly id: string;
  readonly page: Page;
  readonly watcher: PageWatcher;
  /** When it last opened, navigated, came to the front or was acted on. */
  usedAt: number;
  isVisible?: boolean;
  hasDialog?: boolean;
  /** The last step could not read it. */
  isStuck?: boolean;
}

/** The tabs of every context of a browser, each with its own watcher. */
export class Tabs {
  private readonly open = new Map<Page, Tab>();
  private readonly awaited = new Set<string>();
  private readonly session: Promise<CDPSession>;

  constructor(
    browser: Browser,
    private readonly watch: (page: Page) => PageWatcher,
  ) {
    const [context] = browser.contexts();
    this.session = browser.newBrowserCDPSession();
    this.session.catch(() => {});
    // With a listener, a watcher leaves dialogs open, as they are the driver's to answer.
    context.on('dialog', (dialog) => this.update(dialog.page(), { hasDialog: true }));
    context.on('dialogclosed', (dialog) => this.update(dialog.page(), { hasDialog: false }));
    context.on('page', (page) => this.add(page, performance.now()));
    // A browser's first tab often stays blank.
    for (const page of context.pages()) this.add(page, /^(about|chrome):/.test(page.url()) ? -1 : 0);
  }

  /** The likeliest to be acted on comes first. */
  async list(): Promise<Tab[]> {
    const { targetInfos } = await (await this.session).send('Target.getTargets', { filter: [{ type: 'page' }] });
    const ids = targetInfos.filter(({ subtype }) => !subtype).map(({ targetId }) => targetId);
    const coming = ids.filter((id) => !this.awaited.has(id));
    const tabs = (): Tab[] => [...this.open.values()];
    const deadline = performance.now() + JOINING_MS;
    while (coming.some((id) => !tabs().some((tab) => tab.id === id)) && performance.now() < deadline) {
      await sleep(LOOK_EVERY_MS);
    }
    this.awaited.clear();
    for (const id of ids) this.awaited.add(id);
    return tabs()
      .filter(({ id, page }) => ids.includes(id) && !BROWSER_OWN.test(page.url()))
      .sort((a, b) => b.usedAt - a.usedAt);
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.open.values()].map(({ watcher }) => watcher.close()));
  }

  private update(page: Page | null, change: Partial<Tab>): void {
    Object.assign((page && this.open.get(page)) ?? {}, change);
  }

  private add(page: Page, usedAt: number): void {
    const watcher = this.watch(page);
    const join = async (): Promise<void> => {
      const session = await page.context().newCDPSession(page);
      const { targetInfo } = await session.send('Target.getTargetInfo');
      if (!page.isClosed()) this.open.set(page, { id: targetInfo.targetId, page, watcher, usedAt });
    };
    // It may close before it has joined.
    join().catch(() => {});
    page.on('close', () => this.open.delete(page));
    page.on('domcontentloaded', () => this.update(page, { usedAt: performance.now() }));
  }
}
