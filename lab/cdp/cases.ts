// Whether watchBrowser and Python give the outcomes that watchPage gives, on a folder of case pages:
// npm run build && npm run test:python && npx tsx lab/cdp/cases.ts FOLDER [--only REGEX]
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { watchPage } from '../../src/agents/playwright.js';
import type { Action } from '../../src/core/types.js';
import { loadCritic } from '../../src/node/index.js';
import { findChromium } from '../../src/node/launch-chromium.js';
import type { LiveCase } from '../live/case.js';
import { serveCases } from '../live/site.js';
import { stageCases } from '../live/stage.js';

/** What a driver needs to repeat a case. Each is a program that prints one outcome a line. */
interface Repeat {
  id: string;
  url: string;
  action: Action;
  task?: string;
  file?: string;
  outcome: string;
}

const DRIVERS = {
  'watchBrowser with Puppeteer': [process.execPath, 'lab/cdp/puppeteer.mjs'],
  'Python with Playwright': ['.cache/python-client/bin/python', 'python/tests/run_cases.py'],
};

const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const cases = readdirSync(positionals[0])
  .filter((name) => name.endsWith('.html') && name.match(values.only ?? ''))
  .map((id) => {
    const html = readFileSync(join(positionals[0], id), 'utf8');
    return { ...(JSON.parse(/id="case">([^<]*)</.exec(html)![1]) as LiveCase), id, html };
  });
const executablePath = findChromium() ?? chromium.executablePath();
const scratch = mkdtempSync(join(tmpdir(), 'viscritic-cases-'));
const site = await serveCases();

const repeats: Repeat[] = [];
const [critic, browser] = await Promise.all([loadCritic(), chromium.launch({ executablePath })]);
await stageCases(browser, cases, 1, async (page, { id, action, task, perform }, liveCase) => {
  const { outcome } = (await watchPage(critic, page, { task }).step(action, perform)).verdict;
  const file = liveCase.file && join(scratch, liveCase.file);
  if (file) writeFileSync(file, '%PDF-1.4');
  repeats.push({ id, url: site.add(liveCase.html), action, task, file, outcome });
});
await Promise.all([critic.close(), browser.close()]);

for (const [name, [program, script]] of Object.entries(DRIVERS)) {
  const { stdout } = await promisify(execFile)(program, [script, executablePath, JSON.stringify(repeats)]);
  const outcomes = stdout.trim().split('\n');
  const others = repeats.flatMap(({ id, outcome }, i) =>
    outcomes[i] === outcome ? [] : `  ${id}: ${outcomes[i]}, and watchPage ${outcome}`,
  );
  const same = repeats.length - others.length;
  console.log([`${name}: ${same} of ${cases.length} as watchPage`, ...others].join('\n'));
  if (same < 0.95 * cases.length) process.exitCode = 1;
}
site.close();
rmSync(scratch, { recursive: true });
