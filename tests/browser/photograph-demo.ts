// Retakes the README's picture from a live run: npx tsx tests/browser/photograph-demo.ts
import sharp from 'sharp';
import { launchChromium } from '../support/chromium.js';
import { openDemo } from './demo-page.js';
import { serveBuilt } from './site.js';

const site = await serveBuilt('index.html');
const browser = await launchChromium();
try {
  const viewport = { width: 1280, height: 780 };
  const demo = await openDemo(browser, site.url, { viewport, deviceScaleFactor: 1.25, colorScheme: 'dark' });
  await demo.step();
  await demo.step();
  const picture = await demo.page.screenshot();
  await sharp(picture).png({ palette: true, effort: 10 }).toFile('docs/demo.png');
} finally {
  await browser.close();
  await site.close();
}
