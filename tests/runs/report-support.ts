import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { jsonLines } from '../support/cli.js';
import { OPEN_SETTINGS as action, screen } from '../support/screens.js';

export const MARKUP = '</script><img src=x onerror="document.title=1"><!-- \u2028 $& 東京';
export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

/** A verdict as a watcher records it. Only the cell `hot`, of 20 by 20, has changed. */
export function liveVerdict(outcome, fields = {}, hot = 210) {
  const ok = outcome === 'success';
  const cells = Array.from({ length: 400 }, (_, cell) => Number(cell === hot));
  return {
    ok,
    success: ok ? 0.96 : 0.01,
    progress: ok ? 0.5 : -0.5,
    outcome,
    outcomes: {
      success: 0.01,
      'no-op': 0.01,
      'wrong-target': 0.01,
      'page-error': 0.01,
      timeout: 0.01,
      [outcome]: 0.96,
    },
    sure: true,
    reason: `The watcher saw a ${outcome}.`,
    changes: { added: [], removed: [] },
    regions: [],
    attention: { rows: 20, cols: 20, weights: cells, magnitude: cells },
    evidence: [],
    ...fields,
  };
}

/** Two runs with a step of every kind. Their verdicts are recorded, so no model decides what the report shows. */
export async function writeRuns(folder) {
  await mkdir(folder, { recursive: true });
  await screen().toFile(join(folder, 'a.png'));
  await screen({ dialog: true }).toFile(join(folder, 'b.png'));
  await screen().extend({ bottom: 5600 }).toFile(join(folder, 'tall.png'));
  const step = (id, verdict, fields = {}) => ({ id, before: 'a.png', after: 'b.png', action, verdict, ...fields });
  const refusal = liveVerdict('page-error', {
    changes: { added: ['Not now, sorry', MARKUP], removed: ['Draft'], url: 'https://shop.test/cart', hit: 'Pay' },
    evidence: [{ source: 'network', detail: 'POST /pay answered 500' }],
  });
  const long = { ...action, type: 'type', text: 'Lorem ipsum. '.repeat(70) };
  await writeFile(
    join(folder, 'first.jsonl'),
    jsonLines([
      step('lost', undefined, { after: 'gone.png' }),
      step('opened', liveVerdict('success', {}, 200)),
      step('refused', refusal, { task: MARKUP }),
      step('tall', liveVerdict('timeout', {}, 310), {
        before: 'tall.png',
        after: 'tall.png',
        action: long,
        task: 'Book a flight.\n'.repeat(100),
      }),
    ]),
  );
  await writeFile(
    join(folder, 'second.jsonl'),
    jsonLines([
      step('twin', liveVerdict('no-op'), { after: 'a.png' }),
      step('twin', liveVerdict('wrong-target', { sure: false })),
      step(MARKUP, liveVerdict('success')),
    ]),
  );
}

/** In a context of its own, so with nothing stored. `trouble` gathers errors and requests. */
export async function openReport(browser, path, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  const trouble = [];
  page.on('request', (request) => /^(?:data|blob|file):/.test(request.url()) || trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  await page.goto(pathToFileURL(path).href);
  return { page, trouble, text: (selector) => page.locator(selector).textContent() };
}

export async function download(page, selector, path) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
  await file.saveAs(path);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** What axe-core finds in the report of `writeRuns`, with labels, a message and a long text on show. */
export async function faultsInReport(page) {
  const faults = [];
  async function inspect() {
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    for (const { id, nodes } of violations) faults.push(`${id}: ${nodes.map(({ target }) => target).join(', ')}`);
  }
  await page.evaluate(`${axe.source}; 0`);
  await press(page, '2');
  await page.click('#confirm');
  await inspect();
  await press(page, 'j');
  await page.click('#more');
  await inspect();
  return faults;
}
