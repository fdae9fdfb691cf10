import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { diskFolder, diskPath } from '../../src/node/disk-folder.js';
import { decodeStep, readStepFile } from '../../src/node/step-files.js';
import { importRuns } from '../../src/runs/import/import-runs.js';
import { serveBuilt } from '../browser/site.js';
import { launchChromium } from '../support/chromium.js';
import { jsonLines, parseLines, runCli } from '../support/cli.js';
import { OPEN_SETTINGS as action, scratchFolder, screen } from '../support/screens.js';
import { download, liveVerdict, openReport, press } from './report-support.js';

const folder = scratchFolder();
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

beforeAll(async () => {
  browser = await launchChromium();
  await recordTrace('trace.zip', { snapshots: { screen: true } });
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

test('a correction of pictures too large to hold has both at one scale, with its point, and says so', async () => {
  const small = await screen().resize(1600, 1000).png().toBuffer();
  const pictures = [small, Buffer.concat([small], 11_000_000)];
  const [before, after] = pictures.map((png) => `data:image/png;base64,${png.toString('base64')}`);
  await writeFile(join(folder, 'inline.jsonl'), jsonLines([{ before, after, action, verdict: liveVerdict('no-op') }]));
  await runCli(['report', 'inline.jsonl', '--out', 'inline.html'], folder);

  const { page, text } = await openReport(browser, join(folder, 'inline.html'));
  await press(page, '1');
  await download(page, '#save', join(folder, 'corrections.jsonl'));
  const [step] = await all(readStepFile(join(folder, 'corrections.jsonl')));
  const frames = await decodeStep(step);
  expect([frames.before.width, frames.after.width, step.action.x]).toEqual([1280, 1280, 80]);
  expect(await text('#notice p')).toContain('only reduced pictures for 1');
  await page.close();
});

describe("the demo's report", () => {
  const sent = [];
  let site;
  let page;

  const hasSaid = (hasText) => page.locator('#runs output', { hasText }).waitFor({ timeout: 120_000 });
  async function drop(...files) {
    const dataTransfer = await page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      files.map(([name, bytes]) => [name, [...bytes]]),
    );
    await page.dispatchEvent('#runs', 'drop', { dataTransfer });
  }
  async function openFromDemo() {
    const [report] = await Promise.all([page.context().waitForEvent('page'), page.click('#runs a[target]')]);
    await report.waitForSelector('#timeline button');
    return report;
  }
  /** The shop's agent would keep the critic busy. */
  const pause = () => page.getByRole('button', { name: 'Pause' }).click({ timeout: 120_000 });

  beforeAll(async () => {
    // A report's viewer is an inline script, which a site's own policy must allow.
    site = await serveBuilt('index.html', { 'content-security-policy': '' });
    const context = await browser.newContext();
    context.on('request', (request) => {
      const isLocal = request.url().includes(new URL(site.url).host) || request.url().startsWith('data:');
      if (request.method() !== 'GET' || !isLocal) sent.push(request.url());
    });
    page = await context.newPage();
    await page.goto(site.url);
    await pause();
  });
  afterAll(async () => {
    await page.context().close();
    await site.close();
  });

  test('has two runs for two traces of one name, and a cut-off one is named', async () => {
    const trace = await readFile(join(folder, 'trace.zip'));
    await drop(['trace.zip', trace], ['trace.zip', trace]);
    await hasSaid('of 4 steps failed');
    const report = await openFromDemo();
    expect(await report.locator('#index button').count()).toBe(2);
    await report.close();

    await drop(['cut.zip', trace.subarray(0, trace.length / 2)]);
    await hasSaid('cut.zip');
    expect(await page.textContent('#runs output')).not.toContain('failed');
    expect(await page.isVisible('#runs .links')).toBe(false);
  });

  test('outlasts a reload with its corrections, which hold the very pictures that were judged', async () => {
    const run = join(folder, 'run');
    await mkdir(run);
    // Uncompressed, they are larger than a step's share of a report.
    const pictures = await Promise.all(
      [false, true].map((dialog) => screen({ dialog }).png({ compressionLevel: 0 }).toBuffer()),
    );
    await Promise.all(['a.png', 'b.png'].map((name, side) => writeFile(join(run, name), pictures[side])));
    const step = { before: 'a.png', after: 'b.png', action };
    const steps = [
      { ...step, id: 'scored' },
      { ...step, id: 'watched', verdict: liveVerdict('timeout') },
    ];
    await writeFile(join(run, 'steps.jsonl'), jsonLines(steps));
    await page.setInputFiles('#runs [name=folder]', run);
    await hasSaid('1 of 2 steps failed. 1 verdict came from the live recording');
    await page.getByText('Judge by the pictures alone').click();
    await hasSaid('0 of 2 steps failed. This browser keeps');

    const report = await openFromDemo();
    await press(report, '2');
    await page.reload();
    await hasSaid('0 of 2 steps failed');
    await download(page, '#runs a[download]', join(folder, 'from-demo.html'));
    await page.goto('about:blank');
    await report.reload();
    expect(await report.textContent('#correction')).toBe('Corrected to No-op');

    await download(report, '#save', join(folder, 'from-demo.jsonl'));
    const [{ before, after, ...line }] = parseLines(await readFile(join(folder, 'from-demo.jsonl'), 'utf8'));
    expect(line).toMatchObject({ id: 'scored', label: 'no-op', action });
    const [first, second] = pictures.map((png) => `data:image/png;base64,${png.toString('base64')}`);
    expect(before === first && after === second, 'the pictures are the originals').toBe(true);
    expect(sent).toEqual([]);

    const saved = await openReport(browser, join(folder, 'from-demo.html'));
    expect([await saved.text('#step-id'), saved.trouble]).toEqual(['scored', []]);
  });
});
