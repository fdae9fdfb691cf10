import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { hide } from '../../src/core/text/secrets.js';
import { ENCODINGS, leaksOf } from '../support/encodings.js';
import { BRISK, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const root = mkdtempSync(join(tmpdir(), 'viscritic-secrets-'));
afterAll(() => rmSync(root, { recursive: true }));

const letters = (alphabet, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength, size: 'max' });
const passwords = (longest) =>
  fc
    .tuple(letters(' ', 0, 1), letters('qxzJKV79', 3, 3), letters('qxzJKV79 &<"\'\\/+%?#$.*(éßж密🔑', 5, longest))
    .map((parts) => parts.join(''));
const textsOf = (value) =>
  typeof value === 'string' ? [value] : value && typeof value === 'object' ? Object.values(value).flatMap(textsOf) : [];

test('no password survives in any encoding, and the words round it do', () => {
  const encodings = fc.constantFrom(...Object.values(ENCODINGS));
  const holds = (password, encode) => {
    const hidden = hide(`Wrong key: ${encode(password)} (try again)`, [password]);
    expect(leaksOf(encode(password), hidden.replace(/ZW1tYT\w?/, ''))).toEqual([]);
    expect(hidden).toMatch(/^Wrong key: .*•••.*\(try again\)$/);
  };
  fc.assert(fc.property(passwords(120), encodings, holds), { seed: 15, numRuns: 200 });
});

test('a near miss of a long password is left as it is', () => {
  const near = `${'7a'.repeat(10)}${' '.repeat(40)}${'7a'.repeat(10)}`;
  expect(hide(`${near}?`, [`${'7a'.repeat(10)} ${'7a'.repeat(10)}!`])).toBe(`${near}?`);
});

const MASKED = 'style="-webkit-text-security:disc"';
const form = (attributes) => `<form action="${echoing()}"><input name="key" aria-label="Key" ${attributes}></form>`;
/** A page that says the query's key again in every encoding, and in an exception and a request's path. */
const echoing = () =>
  stage.site.add(`<h1 id="out"></h1><button id="again">Details</button><script>
    const key = new URLSearchParams(location.search).get('key');
    const forms = [${Object.values(ENCODINGS).join()}].map((encode) => encode(key));
    const say = (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: 'Wrong key ' + text }));
    forms.slice(0, 7).forEach(say);
    again.onclick = () => { forms.slice(7).forEach(say); fetch('/status/403/' + forms[3]); throw new Error(key) }</script>`);
const framed = (host) =>
  `<iframe src="${stage.site.add(form('type="password"').replace('<form', '<form target="_top"')).replace('127.0.0.1', host)}"></iframe>`;
const PLACES = {
  'a password field': () => form('type="password"'),
  'a field masked by CSS': () => form(MASKED),
  'a frame': () => framed('127.0.0.1'),
  "another origin's frame": () => framed('localhost'),
};
const SAMPLES = fc.sample(passwords(20), { seed: 15, numRuns: 4 });

test.for(Object.keys(PLACES).map((place, n) => [place, SAMPLES[n]]))(
  'a password typed into %s is in nothing that a step returns, throws or writes',
  async ([place, password], { open }) => {
    const page = await open(PLACES[place]());
    const record = mkdtempSync(join(root, 'run-'));
    const options = { ...BRISK, record, task: `Sign in with ${password}` };
    const locator = page.frames().at(-1)!.locator('input');
    const typed = await watchPage(stage.critic, page, options).step(
      { type: 'type', text: password, locator },
      async () => {
        await locator.fill(password);
        await Promise.all([page.waitForURL(/key=/), page.keyboard.press('Enter')]);
      },
    );
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    const watcher = watchPage(stage.critic, tab, options);
    const again = await watcher.step('click Details', () => tab.click('button'));
    const refused = await watcher.step('click', () => {}, { expect: password as never }).catch((error) => error);

    const lines = readFileSync(join(record, 'steps.jsonl'), 'utf8').trim().split('\n');
    const returned = [typed, again].map(({ verdict, pixels, action, state }) => ({ verdict, pixels, action, state }));
    const all = textsOf([returned, lines.map((line) => JSON.parse(line)), refused.stack]).join('\n');
    for (const { verdict } of [typed, again]) expect(verdict.changes.added.join()).toContain('•••');
    for (const encode of Object.values(ENCODINGS))
      expect(leaksOf(encode(password), all.replace(/ZW1tYT\w?/g, ''))).toEqual([]);
  },
);

test("a password that an action in words puts into another origin's frame is found by the focus", async ({ open }) => {
  const page = await open(framed('localhost'));
  const field = page.frameLocator('iframe').locator('input');
  const { action } = await watchPage(stage.critic, page, BRISK).step('TYPE("tr0ub4dor")', () =>
    field.fill('tr0ub4dor'),
  );
  expect(action.text).toBe('•••');
});

test('a page that echoes a password at every key gives none of its starts away', async ({ open }) => {
  const page = await open(
    `<input type="password" aria-label="Key" oninput="out.textContent = 'So far: ' + value"><p id="out"></p>`,
  );
  const text = 'Qx7&kv 9z';
  const { verdict } = await watchPage(stage.critic, page, BRISK).step({ type: 'type', text, target: 'Key' }, () =>
    page.locator('input').pressSequentially(text, { delay: 120 }),
  );
  expect(verdict.changes.added).toEqual(['So far: •••']);
  expect(textsOf(verdict).join()).not.toContain('Q');
});
