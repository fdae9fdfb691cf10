import { resolve } from 'node:path';
import { program } from 'commander';
import type { Page } from 'playwright-core';
import type { LiveStep } from '../../src/core/live/signals.js';
import { apps } from '../apps/catalog.js';
import { launchBrowser } from '../support/browser.js';
import { cachePath } from '../support/paths.js';
import { appendRecorded, readRecording } from './recording.js';
import { stageCases, type StagedStep } from './stage.js';
import { testCases } from './test/cases.js';
import { walkApp } from './walk/walk.js';

const options = program
  .description('Runs test steps through `watchPage` with its defaults, for lab/live/figures.ts. It resumes.')
  .argument('<name>', 'of the file of results')
  .option('--apps <steps>', 'walk the test apps for so many steps each, in place of the test pages', Number)
  .option('--package <folder>', 'a built checkout, such as that of a release', '.')
  .option('--snapshots', 'also compare accessibility snapshots')
  .option('--jobs <count>', 'pages at once', Number, 2)
  .parse()
  .opts<{ apps?: number; package: string; snapshots?: boolean; jobs: number }>();

const built = (entry: string): string => resolve(options.package, 'dist/src', entry);
const { loadCritic } = (await import(built('node/index.js'))) as typeof import('../../src/node/index.js');
const { watchPage } = (await import(built('agents/playwright.js'))) as typeof import('../../src/agents/playwright.js');
const [browser, critic] = await Promise.all([launchBrowser(), loadCritic()]);
const path = cachePath(`live/results/${program.args[0]}.jsonl`);
const done = readRecording(path);

function runnerOn(page: Page, app: string): (staged: StagedStep) => Promise<void> {
  let step: LiveStep | undefined;
  // The judge's input is kept, so that other judges can be tried on the very same steps.
  const watcher = watchPage({ ...critic, weigh: (given) => critic.weigh!((step = structuredClone(given))) }, page);
  const snapshot = async (): Promise<string | undefined> =>
    options.snapshots
      ? page
          .locator('body')
          .ariaSnapshot({ timeout: 2000 })
          .catch(() => '')
      : undefined;
  return async (staged) => {
    const { id, language, says, action, task, perform, label } = staged;
    const before = await snapshot();
    // A release from before the judge has no type for uploads.
    const type = action.type === 'upload' && !critic.weigh ? 'other' : action.type;
    const { verdict } = await watcher.step({ ...action, type }, perform, { task });
    const snapshotDiffers = options.snapshots && before !== (await snapshot());
    // A fault that found no request to spoil changes the kind as the step is labelled.
    const expect = await label();
    if (expect)
      appendRecorded(path, { id, app, kind: staged.kind, language, says, expect, step, verdict, snapshotDiffers });
  };
}

if (options.apps) {
  const queue = apps.filter(({ name, split }) => split === 'test' && done.every(({ app }) => app !== name));
  const work = async (): Promise<void> => {
    for (let app = queue.shift(); app; app = queue.shift()) {
      const { name } = app;
      await walkApp(browser, app, { steps: options.apps!, seed: 'test', watch: (page) => runnerOn(page, name) });
    }
  };
  await Promise.all(Array.from({ length: options.jobs }, work));
} else {
  const cases = testCases().filter((one) => done.every(({ id }) => id !== one.id));
  const broken = await stageCases(browser, cases, options.jobs, (page, staged) => runnerOn(page, 'pages')(staged));
  if (broken.length > 0) process.exitCode = 1;
}
await Promise.all([browser.close(), critic.close()]);
