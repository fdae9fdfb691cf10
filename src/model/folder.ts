import { CriticError } from '../core/errors.js';
import { openModel } from './extension.js';
import { builderFor } from './inputs.js';
import { filesOf, type Manifest, type Roles } from './manifest.js';
import { matches, type Fingerprint } from './siglip/folder.js';

/** Reads one file of a model folder, telling how many of its bytes have arrived. A kept copy that is as `expected` will do. */
export type ReadFile = (file: string, onBytes: (loaded: number) => void, expected?: Fingerprint) => Promise<Uint8Array>;

export interface Folder {
  manifest: Manifest;
  files: Map<string, Uint8Array>;
  /** The size of the files. */
  total: number;
}

interface FolderOptions {
  roles?: (keyof Roles)[];
  readShipped?: ReadFile;
  onBytes?: (loaded: number, total: number) => void;
}

/** Reads and checks the files of some roles, or of all. */
export async function readFolder(
  readOwn: ReadFile,
  { roles, readShipped, onBytes }: FolderOptions = {},
): Promise<Folder> {
  const { manifest, read } = await openModel(readOwn, readShipped);
  // Refuses an unknown schema before megabytes are fetched for it.
  builderFor(manifest);
  const names = filesOf(manifest, roles);
  const total = names.reduce((sum, name) => sum + manifest.files[name].bytes, 0);
  const arrived = names.map(() => 0);
  const files = new Map<string, Uint8Array>();
  const results = await Promise.allSettled(
    names.map(async (name, i) => {
      const bytes = await read(
        name,
        (loaded) => {
          arrived[i] = Math.min(loaded, manifest.files[name].bytes);
          onBytes?.(
            arrived.reduce((sum, count) => sum + count),
            total,
          );
        },
        manifest.files[name],
      );
      await checkFile(manifest, name, bytes);
      files.set(name, bytes);
    }),
  );
  for (const result of results) if (result.status === 'rejected') throw result.reason;
  return { manifest, files, total };
}

async function checkFile({ files }: Manifest, name: string, bytes: Uint8Array): Promise<void> {
  if (await matches(bytes, files[name])) return;
  const problem =
    bytes.length === files[name].bytes
      ? 'does not have the hash in its manifest: it was altered'
      : `has ${bytes.length} bytes, not ${files[name].bytes}: it is cut, or from another model`;
  throw new CriticError('bad-model', `The model file ${name} ${problem}.`);
}
