import type { CDPSession, Page } from 'playwright-core';
import type { Frame } from '../../core/types.js';
import { decodePicture } from '../../node/pictures.js';

/** Takes the screenshots of one step. */
export class PageCamera {
  private readonly session: Promise<CDPSession> | undefined;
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
    await (await this.session)?.detach();
  }

  private async screenshot(): Promise<Buffer> {
    // Hiding the caret would write styles into the page's fields.
    if (!this.session) return this.page.screenshot({ caret: 'initial', scale: 'css' });
    const { data } = await (await this.session).send('Page.captureScreenshot', { optimizeForSpeed: true });
    return Buffer.from(data, 'base64');
  }
}
