import { asCriticError, CriticError } from '../../core/errors.js';
import { LIBRARY_FILE } from '../../model/siglip/folder.js';
import { importLibrary } from '../../model/siglip/library.js';
import { openTowers, type Towers, type TowersOptions } from '../../model/siglip/towers.js';
import { besideManifest, download } from './download.js';
import type { LoadRequest } from './protocol.js';
import { storeNamed } from './store.js';

/** SigLIP's towers from the folder that the manifest came from. */
export async function openServedTowers(
  { shipped, manifest = shipped['manifest.json'], transformersUrl }: LoadRequest,
  options: Omit<TowersOptions, 'read' | 'loadLibrary'>,
): Promise<Towers> {
  const inFolder = (file: string): string => besideManifest(manifest, file);
  // The library runs with the page's rights, and naming someone else's model must not hand those over.
  if (!transformersUrl && new URL(manifest).origin !== location.origin) {
    const advice = `If you trust it to run scripts, pass transformersUrl: '${inFolder(LIBRARY_FILE)}'`;
    throw new CriticError('bad-model', `The SigLIP folder is on another origin. ${advice}`);
  }
  const library = transformersUrl ?? inFolder(LIBRARY_FILE);
  return openTowers({
    ...options,
    store: storeNamed('viscritic-towers'),
    read: (file, onBytes) => download(inFolder(file), onBytes),
    loadLibrary: () =>
      importLibrary(library, options.runtime).catch((error: unknown) => {
        throw asCriticError(error, 'bad-model', `Cannot import ${library}, which viscritic pull siglip --out writes`);
      }),
  });
}
