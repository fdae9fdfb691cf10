import { existsSync } from 'node:fs';
import { program } from 'commander';
import { messageOf } from '../../src/core/errors.js';
import type { App } from '../apps/app.js';
import { apps } from '../apps/catalog.js';
import { launchApp } from '../apps/launch.js';
import { launchBrowser } from '../support/browser.js';
import { episodeFile } from './episode-file.js';
import { recordEpisode } from './episode.js';
import { Studio } from './studio.js';

const options = program
  .description('Records episodes in the real apps of the catalog. Run it again to resume.')
  .option('--episodes <count>', 'episodes for each app', Number, 18)
  .option('--seed <word>', 'other walks through the training apps, for weights that have seen these', 'd')
  .option('--languages <codes...>', 'record so many episodes in each of these', ['en'])
  .option('--jobs <count>', 'apps recorded at once', Number, 3)
  .option('--apps <names...>', 'only these apps')
  .parse()
  .opts<{ episodes: number; seed: string; languages: string[]; jobs: number; apps?: string[] }>();

const EPISODE_DEADLINE_MS = 120_000;
/** A random walk can delete an app's data or sign itself out, so the app starts afresh now and then. */
const EPISODES_IN_VISIT = 6;
const browser = await launchBrowser();

async function recordVisit(app: App, language: string, numbers: number[], uses: Map<string, number>): Promise<void> {
  const studio = await Studio.open(browser, language, app.languages?.includes(language));
  const running = await launchApp(app);
  // A page stuck in a script answers nothing; closing it ends whatever waits on it.
  const watchdog = setTimeout(() => void studio.page.context().close(), EPISODE_DEADLINE_MS);
  try {
    await app.signIn?.(studio.page, running.origin);
    for (const number of numbers) {
      watchdog.refresh();
      await recordEpisode(studio, app, running, { number, seed: options.seed }, uses);
    }
  } finally {
    clearTimeout(watchdog);
    await studio.page.context().close();
    await running.stop();
  }
}

async function recordApp(app: App): Promise<void> {
  const started = Date.now();
  const uses = new Map<string, number>();
  for (const language of options.languages) {
    const numbers = [...Array(options.episodes).keys()];
    const missing = numbers.filter((number) => !existsSync(episodeFile(app, number, language)));
    while (missing.length > 0) await recordVisit(app, language, missing.splice(0, EPISODES_IN_VISIT), uses);
  }
  console.log(`${app.name}: ${Math.round((Date.now() - started) / 1000)} s`);
}

const queue = apps.filter(({ name }) => options.apps?.includes(name) ?? true);
await Promise.all(
  Array.from({ length: options.jobs }, async () => {
    for (let app = queue.shift(); app; app = queue.shift()) {
      await recordApp(app).catch((error: unknown) => {
        console.error(`${app.name} failed: ${messageOf(error).split('\n')[0]}`);
        process.exitCode = 1;
      });
    }
  }),
);
await browser.close();
