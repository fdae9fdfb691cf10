import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { openInFirefox } from './support/firefox.js';
import { projectWithTools, tool } from './support/project.js';
import { run, startServer } from './support/run.js';
import { serveFolder } from './support/static-site.js';
import { expectVerdict } from './support/verdict.js';

let folder;
let chromium;
beforeAll(async () => void (folder = await projectWithTools()));
afterAll(() => chromium?.close());

const runTool = (name, ...args) => run(folder, tool(folder, name), ...args);
const copy = (from, to) => cpSync(join(folder, from), join(folder, to), { recursive: true });
const remove = (path) => rmSync(join(folder, path), { recursive: true, force: true });

async function serve(path) {
  const site = await serveFolder(join(folder, path));
  onTestFinished(() => site.close());
  return site;
}

function expectResult({ error, isolated, verdict }, requests) {
  expect(error).toBeUndefined();
  expect(isolated).toBe(false);
  expectVerdict(verdict);
  expect(requests.filter((url) => /\.wasm(\?|$)/.test(url))).toHaveLength(1);
}

async function expectVerdictInChromium(url) {
  chromium ??= await launchChromium();
  const context = await chromium.newContext({ viewport: { width: 480, height: 320 } });
  onTestFinished(() => context.close());
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  const page = await context.newPage();
  const crash = new Promise((_, reject) => page.on('pageerror', reject));
  await page.goto(url, { timeout: 300_000 });
  const result = await Promise.race([page.locator('output:not(:empty)').textContent({ timeout: 300_000 }), crash]);
  expectResult(JSON.parse(result), requests);
  const { origin } = new URL(url);
  expect(requests.filter((other) => !other.startsWith('data:') && new URL(other).origin !== origin)).toEqual([]);
  expect(
    requests.filter((other) => other === url),
    'loads of the page',
  ).toHaveLength(1);
}

test('Vite dev', async () => {
  remove('node_modules/.vite');
  await expectVerdictInChromium(await startServer(folder, tool(folder, 'vite'), 'web', '--host', '127.0.0.1'));
});

test('Vite build', async () => {
  await runTool('vite', 'build', 'web', '--base', './');
  await expectVerdictInChromium((await serve('web/dist')).url);
});

test('webpack', async () => {
  remove('packed');
  await runTool('webpack', './web/main.js', '--mode', 'production', '--output-path', 'packed');
  copy('web/index.html', 'packed/index.html');
  await expectVerdictInChromium((await serve('packed')).url);
});

test.each(['turbopack', 'webpack'])('Next.js with --%s, in a page and in a route', async (bundler) => {
  await runTool('next', 'build', 'next', `--${bundler}`);
  const url = await startServer(folder, tool(folder, 'next'), 'start', 'next', '-H', '127.0.0.1', '-p', '0');
  await expectVerdictInChromium(url);
  expectVerdict(await (await fetch(`${url}api`)).json());
});

/** A site with only the files that the guide tells its reader to copy. */
async function servePlainPage() {
  remove('plain/lib');
  for (const file of ['index.html', 'judge.js']) copy(`web/${file}`, `plain/${file}`);
  const [, commands] = /## No bundler.*?```sh\n(.*?)```/s.exec(readFileSync('docs/install.md', 'utf8'))!;
  await run(folder, 'sh', '-ec', commands.replaceAll('site/', 'plain/'));
  return serve('plain');
}

test('no bundler', async () => expectVerdictInChromium((await servePlainPage()).url));

test('Firefox', async () => {
  const site = await servePlainPage();
  const result = await Promise.race([site.posted, openInFirefox(site.url)]);
  expectResult(result, site.paths);
  expect(result.backend).toBe('wasm');
});
