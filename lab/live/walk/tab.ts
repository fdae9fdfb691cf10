import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { BrowserContext, Page, Request } from 'playwright-core';
import type {} from './page/main.js';
import type { View } from './page/view.js';

const PAGE_SCRIPT = buildSync({
  entryPoints: [fileURLToPath(new URL('page/main.ts', import.meta.url))],
  bundle: true,
  write: false,
}).outputFiles[0].text;

const DATA = ['document', 'xhr', 'fetch'];
const AWAITED = [...DATA, 'script', 'stylesheet'];
const REST_LIMIT_MS = 12_000;

export interface Exchange {
  isNavigation: boolean;
  method: string;
  /** 0 while there is no answer, or if none came. */
  status: number;
}

/** What the browser did since `begin`. */
export interface Traffic {
  exchanges: Exchange[];
  /** A native dialog, a download, a new tab or an exception: things that the DOM does not account for. */
  offScreen: boolean;
  /** How long it took until the last request ended. */
  busyMs: number;
}

/** A page that stays with its app, and whose traffic is noted. */
export class Tab {
  traffic: Traffic = { exchanges: [], offScreen: false, busyMs: 0 };
  private began = 0;
  private readonly open = new Map<Request, Exchange>();

  private constructor(readonly page: Page) {
    const offScreen = (closing?: Promise<void>): void => {
      this.traffic.offScreen = true;
      closing?.catch(() => undefined);
    };
    page.on('request', (request) => this.noteStart(request));
    page.on('response', (response) => {
      const exchange = this.open.get(response.request());
      if (exchange) exchange.status = response.status();
    });
    page.on('requestfinished', (request) => this.noteEnd(request));
    page.on('requestfailed', (request) => this.noteEnd(request));
    page.on('download', () => offScreen());
    page.on('filechooser', () => offScreen());
    page.on('pageerror', () => offScreen());
    page.on('dialog', (dialog) => offScreen(dialog.accept()));
    page.on('popup', (popup) => offScreen(popup.close()));
  }

  static async open(context: BrowserContext, origin: string): Promise<Tab> {
    await context.addInitScript(PAGE_SCRIPT);
    const page = await context.newPage();
    // A standing `page.route` would do the same, but it turns the cache off.
    const session = await context.newCDPSession(page);
    session.on('Fetch.requestPaused', ({ requestId, request }) => {
      const answer = request.url.startsWith(`${origin}/`)
        ? session.send('Fetch.continueRequest', { requestId })
        : session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
      answer.catch(() => undefined);
    });
    await session.send('Fetch.enable');
    return new Tab(page);
  }

  begin(): void {
    this.traffic = { exchanges: [], offScreen: false, busyMs: 0 };
    this.began = Date.now();
  }

  isNavigation(request: Request): boolean {
    return request.isNavigationRequest() && request.frame() === this.page.mainFrame();
  }

  /** Waits for requests and the DOM to come to rest, across any navigation. */
  async rest(): Promise<void> {
    for (const deadline = Date.now() + REST_LIMIT_MS; Date.now() < deadline; await sleep(80)) {
      if (this.open.size > 0) continue;
      const isLoaded = await this.page
        .evaluate(() => !window.walk || window.walk.rest(250).then(() => document.readyState === 'complete'))
        .catch(() => false);
      if (isLoaded && this.open.size === 0) return;
    }
    this.open.clear();
    this.traffic.busyMs = Infinity;
  }

  async view(): Promise<View> {
    // One string crosses much faster than the objects in it.
    return JSON.parse(await this.page.evaluate(() => JSON.stringify(window.walk.view()))) as View;
  }

  private noteStart(request: Request): void {
    if (!AWAITED.includes(request.resourceType())) return;
    const exchange = { isNavigation: this.isNavigation(request), method: request.method(), status: 0 };
    // The old document's requests may never report their end.
    if (exchange.isNavigation) this.open.clear();
    this.open.set(request, exchange);
    if (DATA.includes(request.resourceType())) this.traffic.exchanges.push(exchange);
  }

  private noteEnd(request: Request): void {
    if (this.open.delete(request)) this.traffic.busyMs = Date.now() - this.began;
  }
}
