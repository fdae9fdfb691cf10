import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { brokenTowers } from '../../model/siglip/folder.js';
import { importLibrary } from '../../model/siglip/library.js';
import { openTowers, type Towers, type TowersOptions } from '../../model/siglip/towers.js';
import { causeOf } from '../files.js';
import { libraryPath } from './locations.js';

/** The library comes from the installed package: Node runs no script of a model folder. */
export function openTowersOnDisk(
  folder: string,
  options: Omit<TowersOptions, 'read' | 'loadLibrary'>,
): Promise<Towers> {
  return openTowers({
    ...options,
    // A module is tied to the runtime that it first saw, so the query gives each runtime its own.
    loadLibrary: () => importLibrary(`${pathToFileURL(libraryPath()).href}?${options.backend}`, options.runtime),
    read: (file) =>
      readFile(join(folder, file)).catch((error: unknown) => {
        throw brokenTowers(`${join(folder, file)} cannot be read, as ${causeOf(error)}`);
      }),
  });
}
