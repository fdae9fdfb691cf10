import { joinPath, parentOf } from '../../folder.js';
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
    if (await hasFileBeside(source, place)) return pictureBeside(source, place);
  }
  return pictureBeside(source, places[0]!);
}

export function hasFileBeside({ folder, path }: Source, relative: string): Promise<boolean> {
  return folder.open(joinPath(parentOf(path), relative)).then(
    () => true,
    () => false,
  );
}
