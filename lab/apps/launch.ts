import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { App, RunningApp } from './app.js';

const CACHE = fileURLToPath(new URL('../../.cache/apps', import.meta.url));

/** Installs the app unless that was done before, then starts it on a free loopback port. */
export async function launchApp(app: App): Promise<RunningApp> {
  const folder = join(CACHE, app.name);
  const marker = join(folder, '.installed');
  if (!existsSync(marker)) {
    // Whatever is there is what an interrupted install left.
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await app.install(folder);
    await writeFile(marker, `${app.credit}\n`);
  }
  return app.start(folder);
}
