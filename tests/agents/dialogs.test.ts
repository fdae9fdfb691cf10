import { expect, vi } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { BRISK, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const watching = (page, options = {}) => watchPage(stage.critic, page, { ...BRISK, ...options });
const asking = (then) =>
  `<button id="go">Return all</button><p id="out"></p><script>go.onclick = () => { if (confirm('Return all books?')) { ${then} } }</script>`;
const RETURNS = 'out.textContent = "All books were returned"';
const CLICK = 'click the Return all button';
const ANSWER = { type: 'other', target: 'OK button of the dialog' } as const;
/** Ends as the dialog opens, and leaves that open, as an agent's tool does. */
const clickUntilAsked = (page) => {
  page.on('dialog', () => {});
  page.click('#go').catch(() => {});
  return page.waitForEvent('dialog');
};

test('with no listener a question is dismissed, which is a no-op', async ({ open }) => {
  const page = await open(asking(RETURNS));
  const { verdict } = await watching(page).step(CLICK, () => page.click('#go'));
  expect(verdict).toMatchObject({ outcome: 'no-op', reason: expect.stringContaining('"Return all books?"') });
  expect(await page.textContent('#out')).toBe('');
});

test('an action that lasts until a slow handler has answered keeps its value', async ({ open }) => {
  const page = await open(asking(RETURNS));
  page.once('dialog', (dialog) => setTimeout(() => dialog.accept(), 1000));
  const { verdict, value } = await watching(page).step(CLICK, () => page.click('#go').then(() => 7));
  expect([verdict.outcome, value]).toEqual(['success', 7]);
  expect(verdict.changes.added).toContain('All books were returned');
});

test.for([
  ['accept', RETURNS, 'success', 'All books were returned'],
  ['accept', `setTimeout(() => ${RETURNS}, 600)`, 'success', 'All books were returned'],
  ['accept', 'fetch("/status/500", { method: "POST" })', 'page-error', 'HTTP 500'],
  ['accept', '', 'no-op', 'Return all books?'],
  ['dismiss', RETURNS, 'success', 'was dismissed'],
])('a dialog stays open for the next step: %s, then %s', async ([answer, then, outcome, words], { open }) => {
  const page = await open(asking(then));
  const { verdict, value: dialog } = await watching(page).step(CLICK, () => clickUntilAsked(page));
  expect(verdict).toMatchObject({ ok: true, reason: expect.stringContaining('"Return all books?"') });
  const next = await watching(page).step(ANSWER, () => dialog[answer]());
  expect(next.verdict).toMatchObject({ outcome, reason: expect.stringContaining(words) });
});

test('an action that waits on the open dialog does not hold the step, and other actions are blocked', async ({
  open,
}) => {
  const page = await open(asking(RETURNS));
  page.on('dialog', () => {});
  const asked = page.waitForEvent('dialog', { timeout: 0 });
  const watcher = watching(page);
  expect((await watcher.step(CLICK, () => page.click('#go'))).verdict.ok).toBe(true);
  const { verdict } = await watcher.step({ type: 'key', key: 'Tab' }, () => {});
  expect(verdict).toMatchObject({ outcome: 'no-op', reason: expect.stringContaining('still open') });
  const dialog = await asked;
  const last = await watcher.step(ANSWER, () => dialog.accept(), { expect: { appears: 'books were returned' } });
  expect(last.verdict.ok).toBe(true);
});

test.for([true, false])(
  'a dialog from outside any step can be answered; watched first: %s',
  async (isEarly, { open }) => {
    const page = await open(asking(RETURNS));
    const watcher = isEarly ? watching(page) : undefined;
    await page.waitForTimeout(200);
    const dialog = await clickUntilAsked(page);
    const { verdict } = await (watcher ?? watching(page)).step(ANSWER, () => dialog.accept());
    expect(verdict).toMatchObject({ ok: true, sure: false });
  },
);

test('a browser without DevTools gives the same verdicts', async ({ open }) => {
  const page = await open(asking(RETURNS));
  vi.spyOn(page.context(), 'newCDPSession').mockRejectedValue(new Error('only available in Chromium'));
  vi.spyOn(page.context(), 'browser').mockReturnValue(null);
  const watcher = watching(page);
  const dismissed = await watcher.step(CLICK, () => page.click('#go'));
  const opened = await watcher.step(CLICK, () => clickUntilAsked(page));
  const accepted = await watcher.step(ANSWER, () => opened.value.accept());
  expect([dismissed, opened, accepted].map(({ verdict }) => verdict.outcome)).toEqual(['no-op', 'success', 'success']);
  expect(accepted.verdict.changes.added).toContain('All books were returned');
});

test('a popup that closes itself gives a verdict', async ({ open }) => {
  const inner = stage.site.add('<button onclick="setTimeout(() => window.close(), 50)">Allow</button>');
  const page = await open(`<button onclick="window.open('${inner}')">Sign in</button>`);
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('button')]);
  const allow = popup.getByRole('button');
  const { verdict } = await watching(popup).step({ type: 'click', target: 'Allow button', locator: allow }, () =>
    allow.click(),
  );
  expect(verdict).toMatchObject({ ok: true, reason: 'The page closed itself.' });
});

test('after a link whose server never answers, the next step can go elsewhere', async ({ open }) => {
  const page = await open('<a href="/held">Archive</a>');
  const watcher = watching(page);
  const click = () => page.click('a', { noWaitAfter: true });
  const hung = await watcher.step('click the Archive link', click, { deadlineMs: 1000 });
  const url = new URL('/status/200', page.url()).href;
  const left = await watcher.step({ type: 'navigate', url }, () => page.goto(url));
  expect([hung.verdict.outcome, left.verdict.outcome]).toEqual(['timeout', 'success']);
  expect(left.verdict.changes.added).toContain('Reading room');
});
