// Retakes the README's picture from a live run: npx tsx tests/browser/photograph-demo.ts
import { launchChromium } from '../support/chromium.js';
import { serveBuilt } from './site.js';

const site = await serveBuilt('index.html');
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 880 }, deviceScaleFactor: 1.5 });
  await page.goto(site.url);
  await page.locator('#timeline li', { hasText: '"Tea"' }).waitFor({ timeout: 120_000 });
  await page.locator('#run').dispatchEvent('click');
  await page.screenshot({ path: 'docs/demo.png', animations: 'disabled' });
} finally {
  await browser.close();
  await site.close();
}
