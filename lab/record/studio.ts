import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Browser, CDPSession, Page, Request } from 'playwright-core';
import { screenshot } from '../support/browser.js';
import type { Look } from './look.js';
import type { Costume, Dressed } from './page/dress.js';
import type {} from './page/main.js';
import type { PageState } from './page/state.js';
import { phrasebookOf } from './phrasebook.js';

const PAGE_SCRIPT = buildSync({
  entryPoints: [fileURLToPath(new URL('page/main.ts', import.meta.url))],
  bundle: true,
  write: false,
}).outputFiles[0].text;

export interface Shot extends Dressed {
  /** Named by its content, so equal frames have equal names. */
  file: string;
}

/** A page that can be restyled, waited for and filmed. */
export class Studio {
  /** Of the last document that the page loaded. */
  status = 200;
  /** Something happened that no frame shows: a native dialog, a download or a new tab. */
  offScreen = false;
  /** A script's request to the app failed. The page may show that in a way that no selector knows. */
  requestFailed = false;
  private font = '';
  private readonly requests = new Set<Request>();

  private constructor(
    readonly page: Page,
    private readonly session: CDPSession,
    readonly language: string,
  ) {
    page.on('request', (request) => this.requests.add(request));
    page.on('requestfinished', (request) => this.requests.delete(request));
    page.on('requestfailed', (request) => this.requests.delete(request));
    page.on('response', (response) => {
      if (response.status() >= 400 && ['xhr', 'fetch'].includes(response.request().resourceType()))
        this.requestFailed = true;
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        this.status = response.status();
    });
    page.on('download', () => (this.offScreen = true));
    page.on('filechooser', () => (this.offScreen = true));
    page.on('dialog', (dialog) => this.dropWindow(dialog.accept()));
    page.on('popup', (popup) => this.dropWindow(popup.close()));
  }

  /** An app that has the language is asked for it; another has its text rewritten. */
  static async open(browser: Browser, language = 'en', appHasIt = false): Promise<Studio> {
    const locale = appHasIt ? new Intl.Locale(language).maximize() : undefined;
    const context = await browser.newContext({
      viewport: null,
      acceptDownloads: false,
      bypassCSP: true,
      locale: locale && `${locale.language}-${locale.region}`,
    });
    const translation = appHasIt ? '' : `window.lab.translatePage(${JSON.stringify(phrasebookOf(language))})`;
    await context.addInitScript(`${PAGE_SCRIPT};${translation}`);
    const page = await context.newPage();
    return new Studio(page, await context.newCDPSession(page), language);
  }

  private dropWindow(closing: Promise<void>): void {
    this.offScreen = true;
    closing.catch(() => undefined);
  }

  async wear({ width, height, pixelRatio, dark, font }: Look): Promise<void> {
    this.font = font;
    await this.session.send('Emulation.setDeviceMetricsOverride', {
      width,
      height,
      deviceScaleFactor: pixelRatio,
      mobile: false,
    });
    await this.session.send('Emulation.setScrollbarsHidden', { hidden: width < 600 || dark });
    await this.page.emulateMedia({ colorScheme: dark ? 'dark' : 'light', reducedMotion: 'reduce' });
  }

  /** Waits for requests and the DOM to come to rest, across any navigation, and says what is on screen. */
  async settle(quietMs = 140): Promise<PageState> {
    for (const deadline = Date.now() + 8000; Date.now() < deadline; await sleep(40)) {
      const overdue = Date.now() > deadline - 3000;
      if (this.requests.size > 0 && !overdue) continue;
      const state = await this.page
        .evaluate(
          async ([font, quiet]) => {
            window.lab.restyle(font);
            await window.lab.settle(quiet);
            return document.readyState === 'complete' ? JSON.stringify(window.lab.state()) : undefined;
          },
          [this.font, quietMs] as const,
        )
        .catch(() => undefined);
      // What is still open by then is a long poll.
      if (overdue) this.requests.clear();
      if (state && this.requests.size === 0) return JSON.parse(state) as PageState;
    }
    throw new Error('The page never came to rest');
  }

  async shoot(costume: Costume, folder: string): Promise<Shot> {
    const plain = costume.ambient.length + costume.marks.length === 0 && !costume.injection && !costume.widget;
    const dressed = plain ? { effect: [], noise: [] } : await this.page.evaluate((c) => window.lab.dress(c), costume);
    const picture = await screenshot(this.session);
    if (!plain) await this.page.evaluate(() => window.lab.undress());
    const file = `${createHash('sha1').update(picture).digest('hex').slice(0, 12)}.png`;
    await writeFile(join(folder, file), picture);
    return { ...dressed, file };
  }
}
