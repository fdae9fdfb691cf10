import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSite } from '../agents/stage.js';
import { bareProject, project, tarball } from './support/project.js';
import { newerNode } from './support/python.js';
import { run } from './support/run.js';

const PAGE = `<button id="events">Events</button> <button id="loans" onclick="out.textContent = 'Moby Dick, due on Friday'">Loans</button>
  <label>Title <input id="title"></label><p id="out"></p>`;
let folder, node, site;
beforeAll(async () => {
  const drivers = JSON.parse(readFileSync('tests/install/drivers.json', 'utf8'));
  [folder, node, site] = await Promise.all([
    project('drivers', { ...drivers, viscritic: tarball() }),
    newerNode(),
    startSite(),
  ]);
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  cpSync('tests/install/drivers', folder, { recursive: true });
});
afterAll(() => site.close());

test.each(['stagehand', 'midscene'])('%s: a dead click, a click and typed text', async (name) => {
  expect(await run(folder, node, `${name}.mjs`, site.add(PAGE))).toBe('no-op\nsuccess\nsuccess\n');
});

test('the newest Puppeteer', async () => {
  expect(await run(folder, node, 'examples/puppeteer.mjs')).toMatch(/^Events: no-op.*Renew: success/s);
});

test('watchBrowser without playwright-core says what to install', async () => {
  const script = `import { watchBrowser } from 'viscritic/cdp';
    await watchBrowser({ score() {} }, process.argv[1]).catch((error) => console.log(error.code, error.message));`;
  const printed = await run(await bareProject(), process.execPath, '--input-type=module', '-e', script, site.add(''));
  expect(printed).toMatch(/^no-backend .*npm install playwright-core/);
});
