import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { CriticError } from '../core/errors.js';
import type { Frame } from '../core/types.js';
import { readStepPictures } from '../runs/pictures.js';
import { readSteps } from '../runs/step-file.js';
import type { BadStep, RunStep } from '../runs/types.js';
import { diskFolder, diskPath } from './disk-folder.js';
import { causeOf } from './files.js';
import { createPairDecoder } from './pair-decoder.js';

/** The steps of a file, or of standard input for `-`, whose paths start from the working folder. */
export async function* readStepFile(path: string, withFields = false): AsyncGenerator<RunStep | BadStep> {
  try {
    yield* path === '-'
      ? readSteps(process.stdin, { name: 'stdin', folder: diskFolder, base: diskPath('.') })
      : readSteps(createReadStream(path), {
          name: path,
          folder: diskFolder,
          base: diskPath(dirname(path)),
          withFields,
        });
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** How many steps a file holds. Unknown for a pipe, which can be read only once. */
export async function countSteps(path: string): Promise<number | undefined> {
  if (path === '-') return undefined;
  const stats = await stat(path).catch((cause: unknown) => Promise.reject(unreadable(path, cause)));
  if (stats.isFIFO()) return undefined;
  let count = 0;
  for (const steps = readStepFile(path); !(await steps.next()).done;) count++;
  return count;
}

/** Steps of one run should share a decoder. */
export async function decodeStep(
  step: RunStep,
  decode = createPairDecoder(),
): Promise<{ before: Frame; after: Frame }> {
  const { before, after } = await readStepPictures(step);
  return decode(before.bytes, after.bytes, [before.name, after.name]);
}

function unreadable(path: string, cause: unknown): CriticError {
  return new CriticError('bad-input', `Cannot read the step file ${path}: ${causeOf(cause)}.`, { cause });
}
