import { existsSync, readdirSync } from 'node:fs';
import type { App } from '../apps/app.js';
import { cachePath } from '../support/paths.js';

export const episodeName = (number: number, language: string): string =>
  language === 'en' ? `${number}` : `${language}-${number}`;

/** Written last, so an episode that has this file is whole. Its frames lie beside it. */
export function episodeFile(app: App, number: number, language: string): string {
  return cachePath(`recordings/${app.name}/${episodeName(number, language)}/episode.json`);
}

/** Each is named by its folder under the recordings. */
export function recordedEpisodes(app: App): { name: string; file: string }[] {
  const folder = cachePath(`recordings/${app.name}`);
  return (existsSync(folder) ? readdirSync(folder).sort() : [])
    .map((episode) => ({ name: `${app.name}/${episode}`, file: `${folder}/${episode}/episode.json` }))
    .filter(({ file }) => existsSync(file));
}
