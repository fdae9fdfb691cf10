import { test } from '@playwright/test';

test('a trace of a phone, on a page with no viewport tag', async ({ browser }) => {
  const context = await browser.newContext({ viewport: { width: 390, height: 664 }, isMobile: true });
  const page = await context.newPage();
  // The screencast keeps a frame only now and then, and only when something is painted. Hence the corner's fade.
  const drawn = async () => {
    await page.screenshot();
    await page.waitForTimeout(700);
  };
  await context.tracing.start({ screenshots: true, snapshots: true });
  await page.setContent(`<button aria-label="Save" onclick="setTimeout(() => (this.style.background = 'blue'), 250)"
    style="position: absolute; left: 600px; top: 300px; width: 100px; height: 100px; background: red"></button>
    <style>@keyframes fade { to { opacity: 0 } }</style>
    <div style="width: 40px; height: 40px; background: grey; animation: fade 0.9s infinite"></div>`);
  await drawn();
  await page.getByLabel('Save').click();
  await page.waitForFunction(() => document.querySelector('button').style.background === 'blue');
  await drawn();
  await context.tracing.stop({ path: 'trace.zip' });
});
