import type { CDPSession, Page } from 'playwright-core';
import type { Frame } from '../../core/types.js';
import { decodePicture } from '../../node/pictures.js';

const ASK_AGAIN_MS = 400;

/** Takes the screenshots of one step. */
export class PageCamera {
  private readonly session: Promise<CDPSession> | undefined;
  private isClosed = false;
  private last: { png: Buffer; frame: Frame } | undefined;

  constructor(private readonly page: Page) {
    const context = page.context();
    // Chromium's own call is more than twice as fast, and does not wait for fonts as `page.screenshot` does.
    const isChromium = context.browser()?.browserType().name() === 'chromium';
    this.session = isChromium ? context.newCDPSession(page) : undefined;
    this.session?.catch(() => {});
  }

  /** An unchanged page gives the very same frame again, which spares decoding and comparing it. */
  async grab(): Promise<Frame> {
    const png = await this.screenshot();
    if (!this.last?.png.equals(png)) this.last = { png, frame: await decodePicture(png, 'The screenshot') };
    return this.last.frame;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await (await this.session)?.detach();
  }

  private async screenshot(): Promise<Buffer> {
    // Hiding the caret would write styles into the page's fields.
    if (!this.session) return this.page.screenshot({ caret: 'initial', scale: 'css' });
    return Buffer.from(await this.askUntilAnswered(await this.session), 'base64');
  }

  /** Chromium never answers a request that a new document overtakes. A slow one may still answer first. */
  private async askUntilAnswered(session: CDPSession): Promise<string> {
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<string>((resolve, reject) => {
        const ask = (patienceMs: number): void => {
          if (this.isClosed) return reject(new Error('the step has ended'));
          session.send('Page.captureScreenshot', { optimizeForSpeed: true }).then(({ data }) => resolve(data), reject);
          timer = setTimeout(ask, patienceMs, 2 * patienceMs).unref();
        };
        ask(ASK_AGAIN_MS);
      });
    } finally {
      clearTimeout(timer);
    }
  }
}
