import { program } from 'commander';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { decodeStep } from '../../src/node/step-files.js';
import { pixelmatchScore, ssimScore } from '../../src/runs/figures/baselines.js';
import { figuresOf } from '../../src/runs/figures/figures.js';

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

for (const [name, sign] of [
  ['pixelmatch', 1],
  ['ssim', -1],
] as const) {
  const accuracyAt = (threshold: number): number =>
    figuresOf(steps.map(({ label }, i) => ({ label, ok: sign * scores[i][name] > sign * threshold })))
      .balancedAccuracy ?? 0;
  const [best] = scores
    .map((score) => ({ threshold: score[name], accuracy: accuracyAt(score[name]) }))
    .sort((a, b) => b.accuracy - a.accuracy);
  console.log(`${name}: threshold ${best.threshold}, balanced accuracy ${best.accuracy.toFixed(1)}`);
}
