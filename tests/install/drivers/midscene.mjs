import { PuppeteerAgent } from '@midscene/web/puppeteer';
import puppeteer from 'puppeteer-core';
import { loadCritic } from 'viscritic';
import { watchBrowser } from 'viscritic/cdp';
import { watchMidscene } from './examples/midscene.mjs';

const [, , url] = process.argv;
const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const defaultViewport = { width: 800, height: 500, deviceScaleFactor: 2 };
const browser = await puppeteer.launch({ executablePath: process.env.CHROMIUM, args, defaultViewport });
const critic = await loadCritic();
const watcher = await watchBrowser(critic, browser.wsEndpoint());
try {
  const [page] = await browser.pages();
  await page.goto(url);
  // The calls are scripted, so the model is never asked. Its address is the test's own site.
  const modelConfig = { MIDSCENE_MODEL_NAME: 'scripted', MIDSCENE_MODEL_BASE_URL: url, MIDSCENE_MODEL_API_KEY: 'none' };
  const agent = new PuppeteerAgent(page, { generateReport: false, modelConfig });
  await watchMidscene(agent, watcher, ({ outcome }) => console.log(outcome));
  for (const [name, selector, prompt, value] of [
    ['Tap', '#events', 'Events button'],
    ['Tap', '#loans', 'Loans button'],
    ['Input', '#title', 'Title field', 'Emma'],
  ]) {
    const { x, y, width, height } = await (await page.$(selector)).boundingBox();
    const center = [x + width / 2, y + height / 2].map((css) => css * defaultViewport.deviceScaleFactor);
    await agent.callActionInActionSpace(name, { value, locate: { prompt, locatedPixelResult: { center } } });
  }
} finally {
  await watcher.close();
  await Promise.all([browser.close(), critic.close()]);
}
