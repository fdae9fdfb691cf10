import { expect, vi } from 'vitest';
import { bestOfN, withRecovery } from '../../src/agents/index.js';
import { rehearse, watchPage } from '../../src/agents/playwright.js';
import { BRISK, centreOf, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);

/** A sure no-op, which is what would earn a retry. */
const NOTHING_BOUGHT = { validators: [() => ({ source: 'shop', detail: 'no order yet', outcome: 'no-op' })] };

async function clickWithRecovery(open, html, { target = 'Buy button', recovery = {}, options = {} } = {}) {
  const page = await open(html);
  const { x, y } = await centreOf(page, '#go');
  const perform = vi.fn(() => page.mouse.click(x, y));
  const watcher = withRecovery(watchPage(stage.critic, page, { ...BRISK, ...options }), recovery);
  return { page, perform, step: () => watcher.step({ type: 'click', x, y, target }, perform) };
}

test('a click that only dismissed an invisible layer is tried again', async ({ open }) => {
  const { step } = await clickWithRecovery(
    open,
    '<button id="go" onclick="this.textContent = `In your basket`">Buy</button><div id="veil" style="position:fixed;inset:0" onpointerup="this.remove()"></div>',
  );
  expect(await step()).toMatchObject({ verdict: { ok: true }, moves: ['retry'], advice: undefined });
});

test.for([
  ['a request', 'fetch("/status/200", { method: "POST" })', true],
  ['no trace at all', 'window.bought = true', false],
  ['a write that the server refuses', 'fetch("/status/403", { method: "POST" })', false],
  ['a read that fails', 'fetch("/status/502")', false],
  ['a write that fails', 'fetch("/status/502", { method: "POST" })', true],
])('a click that reached its button and left %s is never repeated', async ([, handler, maySubmit], { open }) => {
  const { perform, step } = await clickWithRecovery(open, `<button id="go" onclick='${handler}'>Buy</button>`, {
    recovery: { retries: 3 },
    options: NOTHING_BOUGHT,
  });
  const { verdict, advice } = await step();
  expect(verdict.ok).toBe(false);
  expect(perform).toHaveBeenCalledOnce();
  expect(advice.includes('may have gone through'), advice).toBe(maySubmit);
});

test('a click that a layer took may have landed if the page then changed', async ({ open }) => {
  const { step } = await clickWithRecovery(
    open,
    '<button id="go">Buy</button><div style="position:fixed;inset:0" onclick="this.style.background = `#8888`"></div>',
    {
      options: NOTHING_BOUGHT,
    },
  );
  expect(await step()).toMatchObject({ verdict: { outcome: 'no-op', sure: true }, mayHaveLanded: true });
});

test('a slow page is waited for, and judged against the frame before the action', async ({ open }) => {
  const html =
    '<button id="go" onclick="out.className = `whirl`; fetch(`/held`).then(() => { out.className = ``; out.innerHTML = `<h2>Thank you for your order</h2>` })">Buy</button><div id="out"></div>';
  const page = await open(html);
  const buy = { type: 'click', ...(await centreOf(page, '#go')) };
  const inner = watchPage(stage.critic, page, BRISK);
  // The server answers only once recovery has chosen to wait.
  const step = (action, perform, { onTimeout }) =>
    inner.step(action, perform, { deadlineMs: 1000, onTimeout: () => (stage.site.release(), onTimeout()) });
  const perform = vi.fn(() => page.click('#go').then(() => 'clicked'));
  expect(await withRecovery({ step }, { waits: 10 }).step(buy, perform)).toMatchObject({
    verdict: { ok: true },
    moves: expect.arrayContaining(['wait']),
    value: 'clicked',
  });
  expect(perform).toHaveBeenCalledOnce();
});

test('a wrong target is taken back and explained, not repeated', async ({ open }) => {
  const backtrack = vi.fn();
  const { perform, step } = await clickWithRecovery(
    open,
    '<button>Buy</button> <button id="go" onclick="this.after(`Added to your wishes`)">Wish</button>',
    { recovery: { backtrack } },
  );
  const { moves, advice } = await step();
  expect(moves).toEqual(['backtrack']);
  expect([perform.mock.calls.length, backtrack.mock.calls.length]).toEqual([1, 1]);
  expect(advice).toContain('the button "Wish", not to the button "Buy"');
});

test.for([
  ['opening and closing a menu is a circle', 'out.textContent = out.textContent ? `` : `Settings`', 5, true],
  ['counting up is not', 'out.textContent++', 5, false],
  ['a dead button is one', '', 3, true],
])('%s', async ([, handler, count, expected], { open }) => {
  const { step } = await clickWithRecovery(open, `<button id="go" onclick="${handler}">Buy</button><p id="out"></p>`);
  const circling = [];
  for (let i = 0; i < count; i++) circling.push((await step()).isCircling);
  expect(circling).toEqual([...Array(count - 1).fill(false), expected]);
});

test('rehearsal picks the candidate that works, and leaves the live page alone', async ({ open }) => {
  const html =
    '<button>Old</button> <button onclick="fetch(`/status/500`, { method: `POST` })">Broken</button> <button onclick="out.textContent = `Booked for Friday`">Book</button><p id="out"></p>';
  const live = await open(html);
  const candidates = ['Old', 'Broken', 'Book'].map((target) => ({ type: 'click' as const, target }));
  const perform = (page, { target }) => page.getByText(target).click();
  const copies = [];
  const openCopy = () => open(html).then((page) => (copies.push(page), page));
  const predict = rehearse(stage.critic, { ...BRISK, live, perform, open: openCopy });

  const ranking = await bestOfN(stage.critic, { candidates, predict });
  expect(ranking.map(({ verdict }) => verdict.ok)).toEqual([true, false, false]);
  expect(ranking[0].index).toBe(2);
  expect([live, ...copies].map((page) => page.isClosed())).toEqual([false, true, true, true]);

  const careless = rehearse(stage.critic, { live, perform, open: async () => live });
  await expect(bestOfN(stage.critic, { candidates, predict: careless })).rejects.toMatchObject({ code: 'bad-input' });
  expect(await live.textContent('#out')).toBe('');
});

test('a predictor that gives frames has them scored by the critic', async ({ open }) => {
  const page = await open('<button>Book</button>');
  const before = await page.screenshot();
  await page.evaluate('document.body.insertAdjacentHTML("beforeend", "<h2>Booked for Friday</h2>")');
  const booked = await page.screenshot();
  const predict = async ({ target }) => ({ before, after: target === 'Book button' ? booked : before });
  const [best] = await bestOfN(stage.critic, { candidates: ['click the Help link', 'click the Book button'], predict });
  expect(best.index).toBe(1);
});
