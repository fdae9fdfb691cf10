// Judges a Puppeteer script's clicks: CHROMIUM=/path/to/chromium node examples/puppeteer.mjs
import puppeteer from 'puppeteer-core';
import { loadCritic } from 'viscritic';
import { watchBrowser } from 'viscritic/cdp';

const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const browser = await puppeteer.launch({ executablePath: process.env.CHROMIUM, args });
const [page] = await browser.pages();
await page.goto(new URL('library.html', import.meta.url).href);

const critic = await loadCritic();
const watcher = await watchBrowser(critic, browser.wsEndpoint(), { task: 'Renew Moby Dick' });
for (const name of ['Events', 'Fees', 'My loans', 'Renew']) {
  const button = await page.waitForSelector(`::-p-aria(${name})`);
  // A scroll inside the step would leave the verdict unsure.
  await button.scrollIntoView();
  const { verdict } = await watcher.step(`click the ${name} button`, () => button.click());
  console.log(`${name}: ${verdict.outcome}. ${verdict.reason}`);
}

await watcher.close();
await Promise.all([browser.close(), critic.close()]);
