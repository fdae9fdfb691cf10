// Repeats the cases of cases.ts with Puppeteer. A blank tab stays open, so the watcher has to find the case's.
import puppeteer from 'puppeteer-core';
import { loadCritic } from 'viscritic';
import { watchBrowser } from 'viscritic/cdp';

const [executablePath, cases] = process.argv.slice(2);
const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const browser = await puppeteer.launch({ executablePath, args, defaultViewport: { width: 1280, height: 720 } });
const critic = await loadCritic();
const watcher = await watchBrowser(critic, browser.wsEndpoint());

async function perform(page, { type, x, y, text }, file) {
  await page.mouse.move(x, y);
  if (type === 'scroll') return page.mouse.wheel({ deltaY: 400 });
  if (type === 'drag') {
    const to = await (await page.$('#to')).boundingBox();
    await page.mouse.down();
    await page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 8 });
    return page.mouse.up();
  }
  const choosing = file && page.waitForFileChooser();
  // A click would overtake the command that turns interception on.
  if (file) await page.evaluate(() => {});
  await page.mouse.click(x, y);
  await (await choosing)?.accept([file]);
  if (type === 'type') await page.keyboard.type(text);
}

for (const { url, action, task, file } of JSON.parse(cases)) {
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
  const page = await context.newPage();
  await page.goto(url);
  const step = watcher.step(action, () => perform(page, action, file), { task });
  console.log(
    await step.then(
      ({ verdict }) => verdict.outcome,
      ({ message }) => JSON.stringify(message),
    ),
  );
  await context.close();
}
await watcher.close();
await Promise.all([browser.close(), critic.close()]);
