import { expect, test } from 'vitest';
import { useTab } from './harness.js';

const tab = useTab({ path: 'index.html' });
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

/** Opens the demo with the agent paused before its first move. */
async function openPaused(viewport: typeof DESKTOP) {
  await tab.page.setViewportSize(viewport);
  await tab.page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => document.getElementById('run')?.click()),
  );
  await tab.page.reload();
  await tab.page.locator('#backend[data-backend]').waitFor();
}

async function outcomeOf(act: () => Promise<void>) {
  const entries = tab.page.locator('#timeline li');
  const count = await entries.count();
  await act();
  await entries.nth(count).waitFor();
  return entries.first().getAttribute('data-outcome');
}

const shopButton = (name: string) => tab.page.locator('#shop').getByRole('button', { name, exact: true }).first();
const faultSwitch = (name: string) => tab.page.getByRole('switch', { name });

test('the opening tour runs by itself through all five outcomes, and recovers from each failure', async () => {
  await tab.page.setViewportSize(DESKTOP);
  await tab.page.getByRole('button', { name: 'Run agent' }).waitFor({ timeout: 150_000 });
  const steps = await tab.page
    .locator('#timeline li')
    .evaluateAll((entries) =>
      entries.map((entry) => `${entry.querySelector('code')!.textContent}: ${entry.dataset.outcome}`),
    );
  expect(steps.reverse()).toEqual([
    'click "Add to cart": success',
    'click "Add to cart": no-op',
    'click "Add to cart": success',
    'click "Tea": wrong-target',
    'click "Tea": success',
    'click "Add to cart": timeout',
    'click "Add to cart": success',
    'type "WELCOME10" into "Discount code": success',
    'click "Apply": success',
    'click "Checkout": page-error',
    'click "Checkout": success',
    'click "Continue shopping": success',
  ]);
  expect(await tab.page.locator('#backend').textContent()).toMatch(/^Live on Web(GPU|Assembly)$/);
});

test('on a phone, each switch gives its failure, by keyboard', async () => {
  await tab.page.emulateMedia({ reducedMotion: 'reduce' });
  await openPaused(PHONE);
  const outcomes = [];
  for (const name of ['Dead click', 'Server error', 'Slow server', 'Near miss']) {
    outcomes.push(await outcomeOf(() => faultSwitch(name).press('Space')));
  }
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  expect(outcomes).toEqual(['no-op', 'page-error', 'timeout', 'wrong-target']);
});

test("a visitor's click runs once, and the overlay marks it and what it changed", async () => {
  await openPaused(DESKTOP);
  expect(await outcomeOf(() => shopButton('Add to cart').click())).toBe('success');
  expect(await tab.page.locator('#shop .lines li').allTextContents()).toEqual([
    expect.stringMatching(/^\s*1 × Ethiopia/),
  ]);

  await tab.page.evaluate(
    () => new Promise((done) => (scrollTo(0, 120), requestAnimationFrame(() => requestAnimationFrame(done)))),
  );
  const button = (await shopButton('Add to cart').boundingBox())!;
  const ring = (await tab.page.locator('viscritic-overlay .point').boundingBox())!;
  expect(ring.x + ring.width / 2).toBeCloseTo(button.x + button.width / 2, 0);
  expect(ring.y + ring.height / 2).toBeCloseTo(button.y + button.height / 2, 0);
  const cart = (await tab.page.locator('#shop .cart').boundingBox())!;
  const heat = (await tab.page.locator('viscritic-overlay .heat').first().boundingBox())!;
  expect(heat.x + heat.width / 2).toBeGreaterThan(cart.x);
  expect(heat.x + heat.width / 2).toBeLessThan(cart.x + cart.width);
});

test("a switch waits for the visitor's click, and the shop comes back from a slow server", async () => {
  await openPaused(DESKTOP);
  await outcomeOf(() => shopButton('Add to cart').click());
  await faultSwitch('Slow server').click();
  expect(await faultSwitch('Slow server').isChecked()).toBe(true);
  expect(await outcomeOf(() => shopButton('Checkout').click())).toBe('timeout');
  expect(await tab.page.locator('#timeline code').allTextContents()).toEqual([
    'click "Checkout"',
    'click "Add to cart"',
  ]);
  await tab.page.locator('#shop .loading').waitFor({ state: 'hidden' });
});

test('the shop works by keyboard, from a code to the receipt and back', async () => {
  await openPaused(DESKTOP);
  const code = tab.page.getByLabel('Discount code');
  await outcomeOf(() => shopButton('Add to cart').press('Enter'));
  await code.fill('welcome10');
  await outcomeOf(() => code.press('Enter'));
  expect(await tab.page.locator('#shop .discount').isVisible()).toBe(true);
  await outcomeOf(() => shopButton('Checkout').press('Enter'));
  expect(await tab.page.evaluate(() => document.activeElement.textContent)).toBe('Continue shopping');
  await outcomeOf(() => shopButton('Tea').press('Enter'));
  expect(await tab.page.locator('#shop .category').filter({ visible: true }).textContent()).toBe('Tea');
});

test("a visitor's own screenshots are judged, and a broken one is explained", async () => {
  await openPaused(DESKTOP);
  const buffer = await tab.page.locator('#shop').screenshot();
  const output = tab.page.locator('#own output');
  const judge = async (after: Buffer) => {
    await tab.page.setInputFiles('[name=before]', { name: 'before.png', mimeType: 'image/png', buffer });
    await tab.page.setInputFiles('[name=after]', { name: 'after.png', mimeType: 'image/png', buffer: after });
    await tab.page.getByLabel('The action').fill('click the Checkout button');
    await tab.page.getByLabel('The action').press('Enter');
    await output.filter({ hasNotText: 'Judging' }).waitFor();
  };
  await judge(buffer.subarray(0, 500));
  expect(await output.textContent()).toMatch(/^The after picture .*cut/);
  await judge(buffer);
  expect(await output.getAttribute('data-outcome')).toBe('no-op');
  await tab.page.setInputFiles('[name=after]', { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('x') });
  expect([await output.textContent(), await output.getAttribute('data-outcome')]).toEqual(['', null]);
});

test('the race gives a time for the critic and for pixelmatch', async () => {
  await tab.page.locator('#race button').click();
  const output = tab.page.locator('#race output').filter({ hasText: /^(?!Timing)./ });
  expect(await output.textContent()).toMatch(/^VisCritic on .+: [1-9][\d.]+ ms a step\. pixelmatch: [1-9][\d.]+ ms\.$/);
  expect(await tab.page.locator('#run').textContent()).toBe('Run agent');
});
