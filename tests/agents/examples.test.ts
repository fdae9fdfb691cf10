// The examples import the package by name, so they run against dist/. `npm test` builds first.
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import OpenAI from 'openai';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { build } from 'vite';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { anthropicTurn, geminiTurn, openAiTurn } from '../../examples/computer-use.mjs';
import { watchPage } from '../../src/agents/playwright.js';
import { findChromium } from '../../src/node/launch-chromium.js';
import { serveBuilt } from '../browser/site.js';
import { BRISK, centreOf, useStage } from './stage.js';

const stage = useStage();
const library = await readFile('examples/library.html', 'utf8');
const scratch = await mkdtemp(join(tmpdir(), 'viscritic-examples-'));
const executablePath = findChromium() ?? chromium.executablePath();
const env = { ...process.env, CHROMIUM: executablePath };
const run = async (program, ...args) => (await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 26 })).stdout;
afterEach(() => vi.unstubAllGlobals());
afterAll(() => rm(scratch, { recursive: true }));

const keyless = { apiKey: 'none', baseURL: 'http://127.0.0.1' };
test.each([
  {
    provider: 'OpenAI',
    answer: ({ x, y }) => ({ output: [{ type: 'computer_call', actions: [{ type: 'click', button: 'left', x, y }] }] }),
    turn: (...rest) => openAiTurn(new OpenAI(keyless), { model: 'scripted' }, ...rest),
  },
  {
    provider: 'Anthropic',
    answer: ({ x, y }) => ({
      content: [{ type: 'tool_use', name: 'left_click', input: { coordinate: [x / 2, y / 2] } }],
    }),
    turn: (...rest) =>
      anthropicTurn(new Anthropic(keyless), { model: 'scripted', max_tokens: 9, messages: [] }, ...rest),
  },
  {
    provider: 'Gemini',
    answer: ({ x, y }) => ({
      candidates: [{ content: { parts: [{ functionCall: { name: 'click_at', args: { x: x / 0.8, y: y / 0.5 } } }] } }],
    }),
    turn: (...rest) =>
      geminiTurn(
        new GoogleGenAI({ apiKey: 'none', httpOptions: { baseUrl: keyless.baseURL } }),
        { model: 'scripted', contents: 'Go' },
        ...rest,
      ),
  },
])("a call from $provider's SDK is judged at the right point", async ({ answer, turn }) => {
  const page = await stage.open(library);
  const { x, y } = await centreOf(page, '#loans');
  vi.stubGlobal('fetch', async () => Response.json(answer({ x, y })));
  const { action, verdict } = await turn(watchPage(stage.critic, page, BRISK), () => page.mouse.click(x, y));
  expect(action).toEqual({ type: 'click', x: expect.closeTo(x), y: expect.closeTo(y) });
  expect(verdict.ok).toBe(true);
});

test("Puppeteer's clicks are judged", async () => {
  const printed = await run(process.execPath, 'examples/puppeteer.mjs');
  expect(printed).toMatch(/^Events: no-op.*\nFees: page-error.*\nMy loans: success.*\nRenew: success.*\n$/);
});

test('the tree search prunes what fails and finds the plan', async () => {
  const printed = await run(process.execPath, 'examples/tree-search.mjs');
  expect(printed).toContain('Events: no-op');
  expect(printed).toContain('Fees: page-error');
  expect(printed).toContain('Plan: My loans > Renew');
});

test("Playwright Test's matcher passes both ways, and attaches a heat map each time", async () => {
  const printed = await run(
    process.execPath,
    'node_modules/@playwright/test/cli.js',
    'test',
    '--config=examples/playwright-test',
    '--timeout=0',
    '--reporter=json',
  );
  const [{ status, attachments }] = JSON.parse(printed).suites[0].specs[0].tests[0].results;
  expect(status).toBe('passed');
  expect(attachments.map(({ name }) => name)).toEqual(['viscritic-heatmap', 'viscritic-heatmap']);
  expect(await sharp(Buffer.from(attachments[0].body, 'base64')).metadata()).toMatchObject({
    format: 'png',
    width: 1280,
  });
});

test("page-agent's language model is told each verdict", async () => {
  const site = await serveBuilt('tests/agents/page-agent.html');
  try {
    // page-agent writes its styles inline, which the site's strict policy would refuse.
    const page = await stage.browser.newPage({
      viewport: { width: 800, height: 500 },
      bypassCSP: true,
      reducedMotion: 'reduce',
    });
    await page.goto(site.url);
    const prompt = await page.evaluate(() => window.runScript());
    expect(prompt.match(/VisCritic: [\w-]+/g), prompt).toEqual([
      'VisCritic: no-op',
      'VisCritic: success',
      'VisCritic: success',
    ]);
    expect(await page.textContent('#out')).toBe('Reserved for Emma');
  } finally {
    await site.close();
  }
});

test('the extension judges a click from its offscreen document', async () => {
  const folder = join(scratch, 'extension');
  await build({ root: 'examples/extension', logLevel: 'error', build: { outDir: folder } });
  // No toolbar can be clicked here to grant activeTab, so the test's copy is given access outright.
  const manifest = JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'));
  await writeFile(join(folder, 'manifest.json'), JSON.stringify({ ...manifest, host_permissions: ['<all_urls>'] }));
  const context = await chromium.launchPersistentContext(join(scratch, 'profile'), {
    executablePath,
    args: [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`],
  });
  try {
    const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
    const outcomes = [];
    for (const handler of ['this.after(` Your loan was renewed`)', '']) {
      await context.pages()[0].goto(stage.site.add(`<button onclick="${handler}">Renew</button>`));
      outcomes.push(
        (await worker.evaluate('chrome.tabs.query({ active: true }).then(([tab]) => clickAndJudge(tab))')).outcome,
      );
    }
    expect(outcomes).toEqual(['success', 'no-op']);
  } finally {
    await context.close();
  }
});
