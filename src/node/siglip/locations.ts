import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { CriticError } from '../../core/errors.js';
import { TOWERS_INDEX, towersId, type Checkpoint } from '../../model/siglip/folder.js';

export const userCache = (): string => process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
export const cacheFolder = (): string => resolve(process.env.VISCRITIC_CACHE || join(userCache(), 'viscritic'));

/** Every head that was trained on one checkpoint shares this folder, so a new head needs no new download. */
export const cachedTowers = (checkpoint: Checkpoint): string => join(cacheFolder(), `siglip-${towersId(checkpoint)}`);

/** The towers in a model's own folder, or else the cached ones. */
export function findTowers(checkpoint: Checkpoint, modelFolder: string): string {
  const folder = [modelFolder, cachedTowers(checkpoint)].find((each) => existsSync(join(each, TOWERS_INDEX)));
  if (folder) return folder;
  throw new CriticError(
    'bad-model',
    `SigLIP's towers are not in ${cacheFolder()}. Fetch them once with: viscritic pull siglip`,
  );
}

/** The library's self-contained build. Its Node build would load a native runtime that we have no use for. */
export function libraryPath(): string {
  try {
    const require = createRequire(import.meta.url);
    return require.resolve(join(dirname(require.resolve('@huggingface/transformers')), 'transformers.min.js'));
  } catch (cause) {
    const advice = 'npm install @huggingface/transformers@4 --ignore-scripts';
    throw new CriticError('no-backend', `The SigLIP model needs a library that is not installed: ${advice}`, { cause });
  }
}
