import type { CDPSession, Page } from 'playwright-core';
import type { Frame } from '../../core/types.js';
import { decodePicture } from '../../node/pictures.js';
import { devToolsOf } from './devtools.js';

const ASK_AGAIN_MS = 400;

/** Takes the screenshots of one step. */
export class PageCamera {
  private isClosed = false;
  private last: { png: Buffer; frame: Frame } | undefined;

  constructor(private readonly page: Page) {}

  /** An unchanged page gives the very same frame again, which spares decoding and comparing it. */
  async grab(): Promise<Frame> {
    const png = await this.screenshot();
    if (!this.last?.png.equals(png)) this.last = { png, frame: await decodePicture(png, 'The screenshot') };
    return this.last.frame;
  }

  async close(): Promise<void> {
    this.isClosed = true;
  }

  private async screenshot(): Promise<Buffer> {
    // Chromium's own call is more than twice as fast, and does not wait for fonts as `page.screenshot` does.
    const session = await devToolsOf(this.page);
    // Hiding the caret would write styles into the page's fields.
    if (!session) return this.page.screenshot({ caret: 'initial', scale: 'css' });
    return Buffer.from(await this.askUntilAnswered(session), 'base64');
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
