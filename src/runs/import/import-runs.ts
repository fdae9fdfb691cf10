import { CriticError } from '../../core/errors.js';
import { parentOf, type Folder } from '../folder.js';
import type { BadStep } from '../types.js';
import { findCorrections, placeOf } from './corrections.js';
import type { Entry } from './importer.js';
import { entriesOf, STEP_FILE } from './run.js';
import { findRuns, type SearchOptions } from './search.js';

const MOST_ERRORS_TOLD = 10;

export interface ImportOptions extends Omit<SearchOptions, 'only'> {
  /** Told the format of each file that holds a run. */
  onFormat?: (format: string) => void;
}

/**
 * Every step of the runs in files, or in folders and their subfolders, in a fixed order and one at a time.
 * Give all of a job's paths in one call, so that runs of one name are told apart and saved corrections find their steps.
 * A damaged file gives a `BadStep` and the search goes on. Throws if a path holds no run, or if no file can be opened.
 */
export async function* importRuns(
  folder: Folder,
  paths: string | string[],
  options: ImportOptions = {},
): AsyncGenerator<Entry> {
  const search = (only?: SearchOptions['only']): ReturnType<typeof findRuns> =>
    findRuns(folder, [paths].flat(), { ...options, only });
  const { labels, absorbed } = await findCorrections(search);
  const folderOfEpisode = new Map<string, string>();
  const unopened: BadStep[] = [];
  let hasOpened = false;

  for await (const found of search()) {
    if ('error' in found) unopened.push(found);
    else hasOpened = true;
    if (hasOpened) yield* unopened.splice(0);
    if ('error' in found) continue;

    const { name, path } = found.source;
    options.onFormat?.(found.importer?.name ?? STEP_FILE);
    let index = 0;
    for await (const entry of entriesOf(found)) {
      const place = placeOf(found, index++);
      if (absorbed.has(place)) continue;
      // Step files in different folders hold different runs, whatever they call them.
      const { episode = name } = entry;
      if (!folderOfEpisode.has(episode)) folderOfEpisode.set(episode, parentOf(path));
      const isTaken = folderOfEpisode.get(episode) !== parentOf(path);
      const label = labels.get(place);
      yield { ...entry, episode: isTaken ? `${name}/${episode}` : episode, ...(label && { label }) };
    }
  }
  if (unopened.length > 0) {
    const told = unopened.slice(0, MOST_ERRORS_TOLD).map(({ error }) => error.message);
    const others = unopened.length > told.length ? [`And ${unopened.length - told.length} more.`] : [];
    throw new CriticError('bad-input', [...told, ...others].join('\n'));
  }
}
