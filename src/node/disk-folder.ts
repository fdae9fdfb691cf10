import { open, readdir } from 'node:fs/promises';
import { resolve, sep } from 'node:path';
import type { Folder } from '../runs/folder.js';
import { causeOf, sizeOfFile } from './files.js';

/** A path as `diskFolder` names it: absolute, and separated by `/`. */
export function diskPath(path: string): string {
  return resolve(path).replaceAll(sep, '/');
}

export const diskFolder: Folder = {
  onDisk: true,

  async open(path) {
    const size = await sizeOfFile(path).catch((cause: unknown) => {
      throw new Error(causeOf(cause), { cause });
    });
    return {
      size,
      async read(start = 0, end = size) {
        const buffer = new Uint8Array(Math.max(0, Math.min(end, size) - start));
        const handle = await open(path);
        const { bytesRead } = await handle.read(buffer, 0, buffer.length, start).finally(() => handle.close());
        return buffer.subarray(0, bytesRead);
      },
    };
  },

  async list(path) {
    const items = await readdir(path, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return [];
      throw new Error(causeOf(error), { cause: error });
    });
    // A link to a folder does not count as one, so that a search cannot go round in circles.
    return items.map((item) => ({ name: item.name, isFolder: item.isDirectory() }));
  },
};
