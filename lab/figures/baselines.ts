import { program } from 'commander';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { decodeStep } from '../../src/node/step-files.js';
import { pixelmatchScore, ssimScore } from '../../src/runs/figures/baselines.js';
import { bestThreshold } from './statistics.js';

program
  .description('Finds the thresholds for src/runs/figures/baseline-thresholds.ts, by balanced accuracy.')
  .argument('<steps...>', 'validation steps')
  .parse();

const steps = await readLabelledSteps(program.args);
const scores: { pixelmatch: number; ssim: number }[] = [];
for (const step of steps) {
  const { before, after } = await decodeStep(step);
  scores.push({ pixelmatch: pixelmatchScore(before, after), ssim: ssimScore(before, after) });
}

const labels = steps.map(({ label }) => label);
console.log(
  `pixelmatch: ${bestThreshold(
    scores.map(({ pixelmatch }) => pixelmatch),
    labels,
  )}`,
);
console.log(
  `ssim: ${-bestThreshold(
    scores.map(({ ssim }) => -ssim),
    labels,
  )}`,
);
