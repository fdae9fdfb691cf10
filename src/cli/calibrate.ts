import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { CriticError } from '../core/errors.js';
import { plural } from '../core/text/plural.js';
import { logitOf } from '../core/verdict/calibration.js';
import type { WholeModel } from '../model/extension.js';
import { filesOf } from '../model/manifest.js';
import { LIBRARY_FILE, TOWER_FILES, TOWERS_INDEX } from '../model/siglip/folder.js';
import { causeOf } from '../node/files.js';
import { checkClasses, HOW_TO_CONFIRM, readLabelledSteps } from '../node/labelled-steps.js';
import { modelFolder, openModelOnDisk } from '../node/model-folder.js';
import { decodeStep } from '../node/step-files.js';
import { fitCalibration, type ScoredStep } from '../runs/calibration-fit.js';
import { addCriticOptions, parseNumber, withCritic, type CriticOptions } from './critic-options.js';
import { print, warn } from './output.js';
import { startProgress } from './progress.js';

interface CalibrateOptions extends CriticOptions {
  out: string;
  failureRate?: number;
  json?: boolean;
}

/** What a folder may hold beside the files that its manifest names. */
const OTHER_FILES = ['critic.safetensors', ...TOWER_FILES, LIBRARY_FILE, TOWERS_INDEX];

export function addCalibrateCommand(program: Command): void {
  const command = program
    .command('calibrate')
    .description('fit "success" and "sure" to your labelled steps, and write a model folder for --model')
    .argument('<steps...>', 'step files, with steps that worked and steps that failed')
    .requiredOption('--out <folder>', 'the model folder to write')
    .option('--failure-rate <share>', 'how often steps fail in use, if not as often as in these files', parseNumber)
    .option('--json', 'print the calibration as JSON');
  addCriticOptions(command).action(calibrate);
}

async function calibrate(files: string[], options: CalibrateOptions): Promise<void> {
  const { failureRate, out } = options;
  if (failureRate !== undefined && !(failureRate > 0 && failureRate < 1)) {
    throw new CriticError('bad-input', `--failure-rate must lie between 0 and 1, not ${failureRate}.`);
  }
  // A look succeeds whatever the model says.
  const steps = (await readLabelledSteps(files)).filter(({ action }) => action.type !== 'look');
  const scarcity = checkClasses(steps);
  const source = modelFolder(options.model);
  const model = await openModelOnDisk(source);
  const { manifest } = model;

  const scored: ScoredStep[] = [];
  await withCritic(options, async (critic) => {
    const progress = startProgress('Scoring', steps.length);
    for (const step of steps) {
      const { success } = await critic.score({ ...(await decodeStep(step)), action: step.action, task: step.task });
      scored.push({ logit: logitOf(success, manifest.calibration), worked: step.label === 'success' });
      progress.advance();
    }
    progress.clear();
  });

  const calibration = fitCalibration(scored, failureRate);
  if (!(calibration.scale > 0.01)) {
    const problem = 'The critic scores these failed steps no lower than the good ones.';
    const advice = `${scarcity ?? HOW_TO_CONFIRM} Otherwise check the labels, or fine-tune.`;
    throw new CriticError('bad-input', `${problem} ${advice}`);
  }
  await writeModelFolder(source, out, { ...model, manifest: { ...manifest, calibration } }).catch((cause: unknown) => {
    throw new CriticError('bad-input', `Cannot write the model folder ${out}: ${causeOf(cause)}.`, { cause });
  });
  if (scarcity) warn(`Warning: do not rely on this calibration's "sure". ${scarcity}`);
  const [below, above] = [calibration.sureBelow, calibration.sureAbove].map((bound) => bound.toFixed(3));
  await print(
    options.json
      ? JSON.stringify({ steps: steps.length, ...calibration })
      : `Calibrated on ${plural(steps.length, 'step')}: a verdict is sure up to ${below} and from ${above}. Use it with --model ${out}`,
  );
}

/**
 * A calibration fits one pixels graph, so what the model borrows is written too. Each file appears by a rename, the
 * manifest last, so `out` may be the source and an interruption cuts nothing.
 */
async function writeModelFolder(source: string, out: string, { manifest, read }: WholeModel): Promise<void> {
  await mkdir(out, { recursive: true });
  const partial = join(out, '.partial');
  const present = await readdir(source);
  for (const name of [...filesOf(manifest), ...OTHER_FILES.filter((file) => present.includes(file))]) {
    await writeFile(partial, await read(name, () => undefined));
    await rename(partial, join(out, name));
  }
  await writeFile(partial, `${JSON.stringify(manifest, null, 2)}\n`);
  await rename(partial, join(out, 'manifest.json'));
}
