import { join } from 'node:path';
import { filesOf, MANIFEST_FILE } from '../model/manifest.js';
import { LIBRARY_FILE, TOWER_FILES, TOWERS_INDEX } from '../model/siglip/folder.js';
import { openModelOnDisk } from './model-folder.js';
import { findTowers, libraryPath } from './siglip/locations.js';

/** Every file that a worker asks of a model, and where it lies on disk. */
export async function modelFiles(folder: string): Promise<Map<string, string>> {
  // What is wrong with a manifest is for the worker to say.
  const model = await openModelOnDisk(folder).catch(() => undefined);
  const manifest = model?.manifest;
  const names = [MANIFEST_FILE, ...(model ? filesOf(model.manifest).filter((name) => !model.isBorrowed(name)) : [])];
  const files = new Map(names.map((name) => [name, join(folder, name)]));
  if (!manifest?.siglip) return files;
  const towers = findTowers(manifest.siglip, folder);
  files.set(LIBRARY_FILE, libraryPath());
  for (const name of [...TOWER_FILES, TOWERS_INDEX]) files.set(name, join(towers, name));
  return files;
}
