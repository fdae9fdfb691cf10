import { CriticError, messageOf } from '../core/errors.js';
import { plural } from '../core/text/plural.js';
import { diskFolder, diskPath } from '../node/disk-folder.js';
import { StepFolder } from '../node/step-folder.js';
import { importRuns } from '../runs/import/import-runs.js';
import { readStepPictures } from '../runs/pictures.js';
import type { StepId } from '../runs/types.js';
import { EXIT } from './exit-code.js';
import { print, warn } from './output.js';
import { refuseToOverwrite } from './overwrite.js';
import { startProgress } from './progress.js';

export interface ImportOptions {
  out: string;
  pixelRatio?: number;
  json?: boolean;
}

export async function importCommand(runs: string[], { out, pixelRatio, json }: ImportOptions): Promise<number> {
  const output = new StepFolder(out);
  for (const path of [out, output.path]) await refuseToOverwrite('--out', path, runs);
  const formats = new Set<string>();
  const skipped: { id: StepId; reason: string }[] = [];
  const progress = startProgress('Importing');
  let steps = 0;

  const skip = (id: StepId, reason: string): void => {
    skipped.push({ id, reason });
    progress.clear();
    warn(`${id}  skipped  ${reason}`);
  };
  try {
    const options = { except: diskPath(out), pixelRatio, onFormat: (format: string) => formats.add(format) };
    for await (const entry of importRuns(diskFolder, runs.map(diskPath), options)) {
      if ('skipped' in entry) skip(entry.id, entry.skipped);
      else if ('error' in entry) skip(entry.id, entry.error.message);
      else {
        const pictures = await readStepPictures(entry).catch((error: unknown) => skip(entry.id, messageOf(error)));
        if (!pictures) continue;
        await output.add(entry, pictures);
        steps++;
        progress.advance();
      }
    }
  } catch (error) {
    await output.discard();
    throw error;
  } finally {
    progress.clear();
  }

  const backup = await output.finish();
  if (backup) warn(`The earlier ${output.path} is kept as ${backup}`);
  if (json)
    await print(JSON.stringify({ stepFile: steps > 0 ? output.path : null, steps, formats: [...formats], skipped }));
  if (steps === 0)
    throw new CriticError('bad-input', `No step of ${runs.join(', ')} can be imported; nothing was written.`);
  const summary = `Wrote ${plural(steps, 'step')} to ${output.path} (${[...formats].join(', ')}); skipped ${skipped.length}.`;
  if (!json) await print(summary);
  return EXIT.accepted;
}
