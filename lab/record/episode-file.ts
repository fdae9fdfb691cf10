import type { App } from '../apps/app.js';
import { cachePath } from '../support/paths.js';

/** Written last, so an episode that has this file is whole. Its frames lie beside it. */
export function episodeFile(app: App, number: number): string {
  return cachePath(`recordings/${app.name}/${number}/episode.json`);
}
