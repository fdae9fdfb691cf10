import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { diskFolder, diskPath } from '../../src/node/disk-folder.js';
import { decodeStep, readStepFile } from '../../src/node/step-files.js';
import { importRuns } from '../../src/runs/import/import-runs.js';
import { serveBuilt } from '../browser/site.js';
import { launchChromium } from '../support/chromium.js';
import { jsonLines, runCli } from '../support/cli.js';
import { OPEN_SETTINGS as action, scratchFolder, screen } from '../support/screens.js';

const folder = scratchFolder();
const MARKUP = '</script><img src=x onerror="document.title=1"><!-- \u2028 $& 東京';
let browser;

async function all(entries) {
  const found = [];
  for await (const entry of entries) found.push(entry);
  return found;
}

/** Each action turns the page a known shade, a moment later. */
async function recordTrace(name, options) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 500 }, deviceScaleFactor: 2 });
  const page = await context.newPage();
  await page.setContent(`<body style="margin: 0; background: rgb(40 40 40)">
    <script>const shade = (v) => setTimeout(() => (document.body.style.background = 'rgb(' + [v, v, v] + ')'), 50)</script>
    <button onclick="shade(120)" style="position: absolute; left: 400px; top: 200px; width: 100px; height: 40px">Save</button>
    <input placeholder="City" oninput="shade(200)" style="position: absolute; top: 300px">`);
  // A screenshot waits until the page is drawn, which a busy machine may otherwise put off past the next action.
  const drawn = async (shade) => {
    await page.waitForFunction((shade) => document.body.style.background.includes(shade), shade);
    await page.screenshot();
    await page.waitForTimeout(700);
  };
  await drawn(40);
  await context.tracing.start({ title: 'Save the city', ...options });
  await drawn(40);
  await page.getByRole('button', { name: 'Save' }).click();
  await drawn(120);
  await page.getByPlaceholder('City').fill('Oslo');
  await drawn(200);
  await context.tracing.stop({ path: join(folder, name) });
  await context.close();
}

async function openReport(path) {
  const page = await browser.newPage();
  const trouble = [];
  page.on('request', (request) => /^(?:data|blob|file):/.test(request.url()) || trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  await page.goto(pathToFileURL(path).href);
  return { page, trouble };
}

async function download(page, name, path) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByText(name).click()]);
  await file.saveAs(path);
}

beforeAll(async () => {
  browser = await launchChromium();
  await recordTrace('trace.zip', { snapshots: { screen: true } });
  await mkdir(join(folder, 'runs'));
  await screen().toFile(join(folder, 'runs/a.png'));
  await screen({ dialog: true }).toFile(join(folder, 'runs/b.png'));
  const step = (id, after) => ({ id, before: 'a.png', after, action, task: MARKUP });
  await writeFile(join(folder, 'runs/first.jsonl'), jsonLines([step('opened', 'b.png'), step('dead', 'a.png')]));
  await writeFile(join(folder, 'runs/second.jsonl'), jsonLines([step('lost', 'gone.png'), step(MARKUP, 'a.png')]));
});
afterAll(() => browser.close());

describe('a real Playwright trace', () => {
  async function stepsOf(name) {
    const entries = await all(importRuns(diskFolder, diskPath(join(folder, name))));
    const seen = async (step) => {
      const { before, after } = await decodeStep(step);
      const shades = [before, after].map(({ data }) => Math.round(data[0] / 40) * 40);
      return { ...step, shades, across: step.action.x / before.width };
    };
    return Promise.all(entries.map((entry) => ('action' in entry ? seen(entry) : entry)));
  }
  const expected = [
    {
      shades: [40, 120],
      across: expect.closeTo(0.45),
      task: 'Save the city',
      action: { type: 'click', target: 'Save button' },
    },
    { shades: [120, 200], action: { type: 'type', text: 'Oslo', target: 'City' } },
  ];

  test('with screenshots of its actions', async () => {
    expect(await stepsOf('trace.zip')).toMatchObject(expected);
  });

  test('with only a screencast, of which it warns', async () => {
    await recordTrace('screencast.zip', { screenshots: true, snapshots: true });
    const note = expect.stringContaining('may lag');
    expect(await stepsOf('screencast.zip')).toMatchObject(expected.map((step) => ({ ...step, note })));
  });
});

test('a report opens at its first failure, keeps markup as text, and saves corrections that can be read', async () => {
  await runCli(['report', 'runs'], folder);
  const { page, trouble } = await openReport(join(folder, 'report.html'));
  const text = (selector) => page.locator(selector).textContent();
  expect(await Promise.all(['#headline', '#step-id', '#task'].map(text))).toEqual([
    '2 of 3 steps failed',
    'dead',
    MARKUP,
  ]);
  expect(await page.locator('#index button').count()).toBe(2);

  const [picture, point] = await Promise.all(
    ['#before img', '#before .point'].map((part) => page.locator(part).boundingBox()),
  );
  expect(((point.x + point.width / 2 - picture.x) / picture.width) * 640).toBeCloseTo(action.x, -0.5);

  await page.keyboard.press('3');
  await page.keyboard.press('n');
  expect(await text('#step-id')).toBe(MARKUP);
  await page.keyboard.press('ArrowUp');
  expect(await text('#reason')).toContain('gone.png');
  await page.locator('#filters').getByText('Success').click();
  expect([await page.locator('#timeline button').count(), await text('#step-id')]).toEqual([1, 'opened']);

  await download(page, 'Save 1 correction', join(folder, 'corrections.jsonl'));
  const corrections = await all(readStepFile(join(folder, 'corrections.jsonl')));
  expect(corrections).toMatchObject([{ id: 'dead', label: 'wrong-target', action, task: MARKUP }]);
  expect((await decodeStep(corrections[0])).after.width).toBe(640);
  expect(trouble).toEqual([]);
  await page.close();
});

test('a correction of pictures that are no files holds both at one scale, with its point', async () => {
  const noise = Buffer.from(Array.from({ length: 1600 * 1000 }, (_, at) => Math.imul(at * at, 2654435761) >>> 24));
  const large = sharp(noise, { raw: { width: 1600, height: 1000, channels: 1 } });
  const pictures = await Promise.all([screen().resize(1600, 1000), large].map((picture) => picture.png().toBuffer()));
  const [before, after] = pictures.map((png) => `data:image/png;base64,${png.toString('base64')}`);
  await writeFile(join(folder, 'inline.jsonl'), jsonLines([{ before, after, action }]));
  await runCli(['report', 'inline.jsonl', '--out', 'inline.html'], folder);

  const { page } = await openReport(join(folder, 'inline.html'));
  await page.keyboard.press('1');
  await download(page, 'Save 1 correction', join(folder, 'corrections.jsonl'));
  const [step] = await all(readStepFile(join(folder, 'corrections.jsonl')));
  const frames = await decodeStep(step);
  expect([frames.before.width, frames.after.width, step.action.x]).toEqual([1280, 1280, 80]);
  await page.close();
});

test('the demo makes the same report from a dropped trace or a chosen folder, and uploads nothing', async () => {
  const site = await serveBuilt('index.html');
  const page = await browser.newPage();
  const sent = [];
  page.on('request', (request) => {
    const isLocal = request.url().includes(new URL(site.url).host) || request.url().startsWith('data:');
    if (request.method() !== 'GET' || !isLocal) sent.push(request.url());
  });
  try {
    await page.goto(site.url);
    await page.getByRole('button', { name: 'Pause' }).click();
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], 'trace.zip'));
        return transfer;
      },
      [...(await readFile(join(folder, 'trace.zip')))],
    );
    await page.dispatchEvent('#runs', 'drop', { dataTransfer });
    await page.locator('#runs output', { hasText: 'of 2 steps failed' }).waitFor();

    await page.setInputFiles('#runs [name=folder]', join(folder, 'runs'));
    await page.locator('#runs output', { hasText: '2 of 3 steps failed' }).waitFor();
    await download(page, 'Save it', join(folder, 'from-demo.html'));
    expect(sent).toEqual([]);
  } finally {
    await page.close();
    await site.close();
  }
  const { page: report, trouble } = await openReport(join(folder, 'from-demo.html'));
  expect([await report.locator('#step-id').textContent(), trouble]).toEqual(['dead', []]);
});
