// npx playwright test --config examples/playwright-test
import { test as base } from '@playwright/test';
import { loadCritic } from 'viscritic';
import { watchPage } from 'viscritic/playwright';
import { expect } from 'viscritic/playwright-test';

const test = base.extend({
  critic: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const critic = await loadCritic();
      await use(critic);
      await critic.close();
    },
    { scope: 'worker' },
  ],
});

test('the loans open, and the events button does not work', async ({ page, critic }) => {
  await page.goto(new URL('../library.html', import.meta.url).href);
  const watcher = watchPage(critic, page);
  const [loans, events] = ['My loans', 'Events'].map((name) => page.getByRole('button', { name }));

  await expect(watcher.step(loans, () => loans.click())).toHaveOutcome('success');
  await expect(watcher.step(events, () => events.click())).not.toHaveOutcome('success');
});
