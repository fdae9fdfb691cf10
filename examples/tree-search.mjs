// A best-first search over clicks, with the critic as its value function: node examples/tree-search.mjs
import { chromium } from 'playwright-core';
import { loadCritic } from 'viscritic';
import { bestOfN } from 'viscritic/agents';
import { rehearse } from 'viscritic/playwright';

const task = 'Renew Moby Dick';
const MAX_DEPTH = 3;

const critic = await loadCritic();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const context = await browser.newContext({ viewport: { width: 800, height: 500 } });
const perform = (page, { target }) => page.getByRole('button', { name: target }).click();

/** A disposable page in the state that `path` leads to. */
async function pageAfter(path) {
  const page = await context.newPage();
  await page.goto(new URL('library.html', import.meta.url).href);
  for (const action of path) await perform(page, action);
  return page;
}

const live = await pageAfter([]);
const frontier = [{ path: [], value: 1 }];
while (frontier.length > 0) {
  const { path, value } = frontier.sort((a, b) => b.value - a.value).shift();
  const page = await pageAfter(path);
  const isGoal = await page.getByText('Renewed').isVisible();
  // A real agent would ask its language model for these.
  const names = await page.getByRole('button').allTextContents();
  await page.close();
  if (isGoal) {
    for (const action of path) await perform(live, action);
    console.log(`Plan: ${path.map(({ target }) => target).join(' > ')}`);
    break;
  }
  if (path.length === MAX_DEPTH) continue;

  const candidates = names.map((target) => ({ type: 'click', target }));
  // Nothing on this page moves by itself or comes late, so the rehearsals need not wait.
  const predict = rehearse(critic, { live, perform, open: () => pageAfter(path), observeMs: 0, patienceMs: 0 });
  for (const { action, verdict } of await bestOfN(critic, { candidates, predict, task })) {
    console.log(`${'  '.repeat(path.length)}${action.target}: ${verdict.outcome}`);
    // A path is worth the chance that all of its steps work.
    if (verdict.ok) frontier.push({ path: [...path, action], value: value * verdict.success });
  }
}
await browser.close();
await critic.close();
