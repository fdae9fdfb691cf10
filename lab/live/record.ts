import { rmSync } from 'node:fs';
import { program } from 'commander';
import type { Page } from 'playwright-core';
import { watchPage, type PageWatcher } from '../../src/agents/playwright.js';
import { messageOf } from '../../src/core/errors.js';
import { accountOf } from '../../src/core/live/account.js';
import type { LiveStep } from '../../src/core/live/signals.js';
import { unjudgedVerdictOf } from '../../src/core/live/verdict.js';
import type { Outcome } from '../../src/core/types.js';
import { loadCritic } from '../../src/node/index.js';
import { apps } from '../apps/catalog.js';
import { launchBrowser } from '../support/browser.js';
import { cachePath } from '../support/paths.js';
import type { LiveCase } from './case.js';
import { generateCase, LISTS } from './pages/generate.js';
import { appendRecorded, readRecording } from './recording.js';
import { stageCases, type StagedStep } from './stage.js';
import { walkApp } from './walk/walk.js';
import { writtenCases } from './written/cases.js';

const options = program
  .description("Records what the judge is given on labelled live steps, through the product's own watcher. It resumes.")
  .option('--pages <count>', 'generated pages', Number, 0)
  .option('--lists <count>', 'generated pages with lists and tables', Number, 0)
  .option('--written', 'the written pages')
  .option('--only <pattern>', 'of the pages, only those whose ids match', '')
  .option('--apps <names...>', 'real apps to walk', [])
  .option('--steps <count>', 'steps in each app', Number, 80)
  .option('--seed <word>', 'names the pages and the walks', 'a')
  .option('--jobs <count>', 'pages at once', Number, 3)
  .parse()
  .opts<{
    pages: number;
    lists: number;
    written?: boolean;
    only: string;
    apps: string[];
    steps: number;
    seed: string;
    jobs: number;
  }>();

const DEADLINE_MS = 2600;
const [browser, critic] = await Promise.all([launchBrowser(), loadCritic()]);
const pathOf = (app: string): string => cachePath(`live/recordings/${app}-${options.seed}.jsonl`);

/** No judge takes part. A step waits as long as it would for one that gave `known`, or else the frames' verdict. */
function recorderOn(
  page: Page,
  app: string,
  known?: Outcome,
  observeMs?: number,
): (staged: StagedStep) => Promise<void> {
  let step: LiveStep | undefined;
  const watcher: PageWatcher = watchPage(
    {
      ...critic,
      async weigh(given) {
        step = structuredClone(given);
        const verdict = unjudgedVerdictOf(accountOf(given), critic.threshold);
        return known ? { ...verdict, outcome: known } : verdict;
      },
    },
    page,
    { deadlineMs: DEADLINE_MS, observeMs },
  );
  return async (staged) => {
    const { id, language, action, task, perform, label } = staged;
    await watcher.step(action, perform, { task });
    // A fault that found no request to spoil changes the kind as the step is labelled.
    const expect = await label();
    if (expect) appendRecorded(pathOf(app), { id, app, kind: staged.kind, language, expect, step });
  };
}

async function recordPages(name: string, cases: LiveCase[]): Promise<void> {
  const done = new Set(readRecording(pathOf(name)).map(({ id }) => id));
  await stageCases(
    browser,
    cases.filter(({ id }) => !done.has(id) && id.match(options.only)),
    options.jobs,
    // Watching a page on which nothing can move by itself would double the time.
    (page, staged, { html, expect }) =>
      recorderOn(page, name, expect[0], /setInterval|infinite/.test(html) ? undefined : 0)(staged),
  );
}

await recordPages('pages', [
  ...Array.from({ length: options.pages }, (_, n) => generateCase(`${options.seed} ${n}`)),
  ...Array.from({ length: options.lists }, (_, n) => generateCase(`${options.seed} list ${n}`, LISTS)),
]);
if (options.written) await recordPages('written', writtenCases());

const queue = apps.filter(({ name }) => options.apps.includes(name) && readRecording(pathOf(name)).length === 0);
await Promise.all(
  Array.from({ length: options.jobs }, async () => {
    for (let app = queue.shift(); app; app = queue.shift()) {
      const { name } = app;
      const watch = (page: Page): ReturnType<typeof recorderOn> => recorderOn(page, name, undefined, 300);
      // The other apps go on, and the next run begins this one again.
      await walkApp(browser, app, { ...options, watch }).catch((error: unknown) => {
        console.error(`${name}: ${messageOf(error)}`);
        rmSync(pathOf(name), { force: true });
        process.exitCode = 1;
      });
    }
  }),
);
await Promise.all([browser.close(), critic.close()]);
