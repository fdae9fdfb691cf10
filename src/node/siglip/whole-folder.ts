import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** Fills a hidden folder and only then gives it its name, so that `folder` is the old one or the new one, whole. */
export async function writeWholeFolder(folder: string, fill: (partial: string) => Promise<void>): Promise<void> {
  const [partial, old] = ['partial', 'old'].map((state) =>
    join(dirname(folder), `.${basename(folder)}.viscritic-${state}`),
  );
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });
  await remove(partial);
  await mkdir(partial, { recursive: true });
  try {
    await fill(partial);
    await remove(old);
    if (existsSync(folder)) await rename(folder, old);
    await rename(partial, folder);
    await remove(old);
  } finally {
    await remove(partial);
  }
}
