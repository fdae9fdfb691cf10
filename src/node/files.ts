import { stat } from 'node:fs/promises';
import { messageOf } from '../core/errors.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
};

/** A clause for a message that already names the file. */
export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException | undefined)?.code ?? ''] ?? messageOf(error);
}

/** Refuses a pipe or a device, since reading one may never end. */
export async function sizeOfFile(path: string | URL): Promise<number> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  return stats.size;
}
