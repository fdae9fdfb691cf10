import { joinPath, parentOf, type Folder } from '../../folder.js';
import { filePicture } from '../../pictures.js';
import type { RunPicture } from '../../types.js';
import type { Source } from '../importer.js';

/** A picture by its path from the run's file. */
export function pictureBeside({ folder, path }: Source, relative: string): RunPicture {
  return filePicture(folder, joinPath(parentOf(path), relative));
}

/** The first of these places that holds a file; or else the first, so that reading it names what is missing. */
export async function findPicture(source: Source, places: string[]): Promise<RunPicture> {
  for (const place of places) {
    if (await hasFile(source.folder, joinPath(parentOf(source.path), place))) return pictureBeside(source, place);
  }
  return pictureBeside(source, places[0]!);
}

function hasFile(folder: Folder, path: string): Promise<boolean> {
  return folder.open(path).then(
    () => true,
    () => false,
  );
}
