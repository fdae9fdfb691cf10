// The socket's thread is a built file, so these run against dist/. `npm test` builds first.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { loadCritic } from 'viscritic';
import { watchBrowser } from 'viscritic/cdp';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchPuppeteer } from '../support/puppeteer.js';
import { scratchFolder } from '../support/screens.js';
import { BRISK, startSite } from './stage.js';

const scratch = scratchFolder();
let browser, site, critic, watcher, home;
beforeAll(async () => {
  [browser, site, critic] = await Promise.all([launchPuppeteer(), startSite(), loadCritic()]);
  [home] = await browser.pages();
  watcher = await watchBrowser(critic, `http://${new URL(browser.wsEndpoint()).host}`, BRISK);
});
afterEach(() => closeTabs());
afterAll(async () => {
  await watcher.close();
  await Promise.all([browser.close(), critic.close()]);
  site.close();
});

const closeTabs = async () => Promise.all((await browser.pages()).map((page) => page !== home && page.close()));
const button = (label, handler) =>
  `<button id="go">${label}</button><p id="out"></p><script>go.onclick = () => { ${handler} }</script>`;
const says = (text) => button('Renew', `out.textContent = ${JSON.stringify(text)}`);
const RENEW = 'click the Renew button';
/** Puppeteer's own click waits for a frame, which a background tab never draws. */
const press = (page) => page.mouse.click(50, 40);
const next = (event) => new Promise((resolve) => home.once(event, resolve));
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

async function show(html, page = home) {
  await page.goto(site.add(html));
  return page;
}
const openTab = async (html) => show(html, await browser.newPage());

describe('with Puppeteer', () => {
  test('an action in words alone is judged, and its value and errors pass through', async () => {
    await show(says('Renewed until May'));
    const { verdict, value } = await watcher.step(RENEW, () => home.click('#go').then(() => 7));
    expect(value).toBe(7);
    expect(verdict).toMatchObject({ outcome: 'success', changes: { added: ['Renewed until May'] } });
    const own = new Error('mine');
    await expect(watcher.step(RENEW, () => Promise.reject(own))).rejects.toBe(own);
    await home.evaluate('go.onclick = null');
    expect((await watcher.step(RENEW, () => home.click('#go'))).verdict.outcome).toBe('no-op');
  });

  test("the driver's scroll to a button is not the button's effect", async () => {
    const notes = Array.from({ length: 30 }, (_, n) => `<p>Note ${n} on the town library</p>`).join('');
    const outcomeOn = async (html) => {
      await show(html);
      return (await watcher.step(RENEW, () => home.click('#go'))).verdict.outcome;
    };
    expect(await outcomeOn(notes + button('Renew', ''))).toBe('no-op');
    expect(await outcomeOn(`<div style="height:300px;overflow:auto">${notes + button('Renew', '')}</div>`)).toBe(
      'no-op',
    );
    expect(await outcomeOn(notes + says('Renewed until May'))).toBe('success');
  });

  test("a pane's scroll is the driver's even if its event comes after the press", async () => {
    const notes = Array.from({ length: 30 }, (_, n) => `<p>Note ${n} on the town library</p>`).join('');
    const verdictOn = async (handler) => {
      await show(`<div id="pane" style="height:300px;overflow:auto">${notes + button('Renew', handler)}</div>`);
      return (await watcher.step(RENEW, () => home.evaluate('go.scrollIntoView(); go.click()'))).verdict;
    };
    expect(await verdictOn('')).toMatchObject({ outcome: 'no-op', success: 0 });
    expect((await verdictOn('pane.scrollTop = 200')).success).toBeGreaterThan(0);
  });

  test('the tab that is acted on is judged, in front or behind', async () => {
    await show(says('Renewed in the first tab'));
    const second = await openTab(says('Renewed in the second tab'));
    const addedBy = async (perform) => (await watcher.step(RENEW, perform)).verdict.changes.added;
    expect(await addedBy(() => press(home))).toEqual(['Renewed in the first tab']);
    expect(await addedBy(() => second.evaluate('go.click()'))).toEqual(['Renewed in the second tab']);
    const { verdict } = await watcher.step({ type: 'navigate' }, () => home.goto(new URL('/status/500', home.url())));
    expect(verdict.outcome).toBe('page-error');
  });

  test('with no sign of the tab the verdict is not sure, and a named tab needs none', async () => {
    await show(says(''));
    await openTab(says(''));
    const write = () => home.evaluate('out.textContent += "Renewed until May"');
    expect((await watcher.step(RENEW, write)).verdict.sure).toBe(false);
    expect((await watcher.step(RENEW, write, { tab: home.url() })).verdict.changes.added).toHaveLength(1);
    await expect(watcher.step(RENEW, write, { tab: 'none' })).rejects.toMatchObject({ code: 'bad-input' });
  });

  test("the driver's opening of a tab, and its switch to one, are effects", async () => {
    await show(says(''));
    const opened = await watcher.step({ type: 'navigate' }, () => openTab('<h1>Catalogue</h1>'));
    expect(opened.verdict.outcome).toBe('success');
    expect((await watcher.step({ type: 'other' }, () => home.bringToFront())).verdict.outcome).toBe('success');
    const broken = async () => (await browser.newPage()).goto(new URL('/status/503', home.url()));
    expect((await watcher.step({ type: 'navigate' }, broken)).verdict.outcome).toBe('page-error');
  });

  test("a new tab's first answer is seen, and the tab opens while the watcher's process is busy", async () => {
    await show('<a id="go" href="/status/503" target="_blank">Reading room</a>');
    const { verdict } = await watcher.step('click the Reading room link', () => home.click('#go'));
    expect(verdict).toMatchObject({ outcome: 'page-error', reason: expect.stringContaining('503') });
    await closeTabs();
    await show(says(''));
    const script = `
      const socket = new (require('ws'))(process.argv[1]);
      const params = { expression: 'open("", "_blank").document.title = "ran"', userGesture: true };
      socket.on('open', () => socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params })));
      socket.on('message', (answer) => { console.log(JSON.parse(answer).result.result.value); socket.close() })`;
    const other = await launchedWithoutDriver();
    const alone = await watchBrowser(critic, other.address, BRISK);
    const blocking = () => execFileSync(process.execPath, ['-e', script, other.tab], { timeout: 60_000 });
    expect(String((await alone.step(RENEW, blocking)).value).trim()).toBe('ran');

    await other.kill();
    const gone = alone.step(RENEW, () => {});
    await expect(gone).rejects.toMatchObject({ code: 'capture-failed', message: expect.stringMatching(/has gone/) });
    await alone.close();
  });

  test('a dialog stays open until the driver answers it, in a step or not', async () => {
    await show(button('Renew', 'out.textContent = confirm("Renew all books?") ? "Renewed until May" : "Kept"'));
    const answerLate = (dialog) => setTimeout(() => dialog.accept(), 300);
    home.on('dialog', answerLate);
    onTestFinished(() => void home.off('dialog', answerLate));
    expect(await home.evaluate('confirm("Go on?")')).toBe(true);
    const { verdict } = await watcher.step(RENEW, () => home.click('#go'));
    expect(await home.evaluate('out.textContent')).toBe('Renewed until May');
    expect(verdict.ok).toBe(true);
  });

  test('a dialog that is left open ends its step, and the next step answers it', async () => {
    await show(button('Renew', 'out.textContent = confirm("Renew all books?") ? "Renewed until May" : "Kept"'));
    const opening = next('dialog');
    const { verdict } = await watcher.step(RENEW, () => home.click('#go'));
    expect(verdict.reason).toContain('Renew all books?');
    const dialog = await opening;
    const answered = await watcher.step('click OK', () => dialog.accept(), { expect: { appears: 'Renewed' } });
    expect(answered.verdict.outcome).toBe('success');
  });

  test('a popup that closes itself is judged, and only the steps that were judged are recorded', async () => {
    const record = join(scratch, 'record');
    await show(says(''));
    const opening = next('popup');
    await home.evaluate((url) => void open(url), site.add(button('Done', 'window.close()')));
    const popup = await opening;
    await popup.waitForSelector('#go');
    const { verdict } = await watcher.step('click the Done button', () => press(popup).catch(() => {}), { record });
    expect(verdict.ok).toBe(true);
    expect(JSON.parse(readFileSync(join(record, 'steps.jsonl'), 'utf8')).verdict.reason).toBe(verdict.reason);
  });

  test('downloads, media, viewport and visibility stay as the driver set them, also after closing', async () => {
    const downloadPath = join(scratch, 'downloads');
    const session = await browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
    const page = await openTab('<a id="go" href="/attachment">Loans</a>');
    await page.setViewport({ width: 500, height: 300, deviceScaleFactor: 2 });
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    const state = async () => [
      await page.evaluate('[innerWidth, devicePixelRatio, matchMedia("(prefers-color-scheme: dark)").matches]'),
      await home.evaluate('document.visibilityState'),
    ];
    const second = await watchBrowser(critic, browser.wsEndpoint(), BRISK);
    expect(await second.step('click the Loans link', () => page.click('#go'))).toMatchObject({
      settled: true,
      verdict: { outcome: 'success', sure: true, reason: expect.stringContaining('loans.csv') },
    });
    await eventually(() => expect(readFileSync(join(downloadPath, 'loans.csv'), 'utf8')).toBe('a,b'));
    expect(await state()).toEqual([[500, 2, true], 'hidden']);

    await session.send('Browser.setDownloadBehavior', { behavior: 'deny' });
    expect((await second.step('click the Loans link', () => page.click('#go'))).verdict.outcome).toBe('success');
    await second.close();
    expect(await state()).toEqual([[500, 2, true], 'hidden']);
    await expect(second.step(RENEW, () => {})).rejects.toMatchObject({ code: 'closed' });
  });
});

test("with Playwright, a context's own settings, downloads and dialogs are kept", async () => {
  const driver = await chromium.connectOverCDP(browser.wsEndpoint(), { noDefaults: true });
  const context = await driver.newContext({ viewport: { width: 500, height: 300 }, colorScheme: 'dark' });
  onTestFinished(() => context.close().then(() => driver.close()));
  const page = await context.newPage();
  await page.goto(site.add(`${says('Renewed until May')}<a href="/attachment">Loans</a>`));
  expect((await watcher.step(RENEW, () => page.click('#go'))).verdict.changes.added).toEqual(['Renewed until May']);

  const download = page.waitForEvent('download');
  expect((await watcher.step('click the Loans link', () => page.click('a'))).verdict.ok).toBe(true);
  expect(existsSync(await (await download).path())).toBe(true);
  page.once('dialog', (dialog) => setTimeout(() => dialog.accept('Emma'), 300));
  const state = '[prompt("Title?"), innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]';
  expect(await page.evaluate(state)).toEqual(['Emma', 500, true]);
});

test('a wrong address gives an error that says what to do, without its key', async () => {
  const server = createServer((_, response) => response.writeHead(404).end('nothing here')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  for (const [address, code] of [
    [undefined, 'bad-input'],
    [host, 'bad-input'],
    [`http://${host}/?key=hush`, 'capture-failed'],
    [`ws://${host}/?key=hush`, 'capture-failed'],
  ]) {
    const error = await watchBrowser(critic, address).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.stringContaining('--remote-debugging-port') });
    expect(error.message).not.toContain('hush');
  }
});

/** No other debugger holds or releases its new tabs. */
async function launchedWithoutDriver() {
  const launched = await launchPuppeteer();
  const address = launched.wsEndpoint();
  await launched.disconnect();
  const targets = await (await fetch(`http://${new URL(address).host}/json/list`)).json();
  const exited = once(launched.process(), 'exit');
  const kill = () => (launched.process().kill(), exited);
  onTestFinished(kill);
  return { address, tab: targets.find(({ type }) => type === 'page').webSocketDebuggerUrl, kill };
}
