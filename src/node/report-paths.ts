import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import type { JobRecord } from '../runs/report/records.js';

export function folderOf(report: string): string {
  return dirname(resolve(report));
}

/** A picture's path as a report holds it, and as a step file that is saved beside the report needs it. */
export function pathFrom(report: string, picture: string): string {
  return relative(folderOf(report), picture).replaceAll(sep, '/');
}

/** Where a shard's picture is now: the shard may have been moved with its run, or alone. */
export function shardPicture(shard: string, { folder }: JobRecord, path: string): string {
  const movedAlong = resolve(folderOf(shard), path);
  return !folder || existsSync(movedAlong) ? movedAlong : resolve(folder, path);
}
