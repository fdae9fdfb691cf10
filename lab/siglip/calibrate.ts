import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { program } from 'commander';
import { logitOf } from '../../src/core/verdict/calibration.js';
import { parseManifest } from '../../src/model/manifest.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { readModelFile } from '../../src/node/model-folder.js';
import { fitCalibration } from '../../src/runs/calibration-fit.js';
import { judgeNatively } from './native.js';

const { model, failureRate } = program
  .description('Does what `viscritic calibrate` does, in place and on cached features.')
  .argument('<steps...>', 'labelled step files')
  .requiredOption('--model <folder>')
  .option('--failure-rate <share>', 'how often steps fail in use', Number)
  .parse()
  .opts<{ model: string; failureRate?: number }>();

const steps = await readLabelledSteps(program.args);
const manifest = parseManifest(await readModelFile(model, 'manifest.json'));
const [verdicts] = await judgeNatively([model], steps);
const observations = verdicts.map(({ success }, i) => ({
  logit: logitOf(success, manifest.calibration),
  worked: steps[i].label === 'success',
}));
const calibration = fitCalibration(observations, failureRate);
if (!(calibration.scale > 0.01)) program.error('The model scores failed steps no lower than good ones.');
await writeFile(join(model, '.partial'), `${JSON.stringify({ ...manifest, calibration }, null, 2)}\n`);
await rename(join(model, '.partial'), join(model, 'manifest.json'));
console.log(`Calibrated ${model} on ${steps.length} steps: ${JSON.stringify(calibration)}`);
