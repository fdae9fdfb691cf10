import { chromium, type Browser, type CDPSession } from 'playwright-core';
import which from 'which';

/** The headless shell has no window to draw, which leaves more of the processor for recording. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which.sync('chromium-headless-shell'),
    ignoreDefaultArgs: ['--hide-scrollbars'],
    args: [
      '--disable-gpu',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-smooth-scrolling',
      // Random clicks reach outside links; none may leave the machine.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

export async function screenshot(session: CDPSession): Promise<Buffer> {
  const { data } = await session.send('Page.captureScreenshot', { optimizeForSpeed: true });
  return Buffer.from(data, 'base64');
}
