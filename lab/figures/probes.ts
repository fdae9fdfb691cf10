// The model card's figures, through the public interface: those of `viscritic eval`, and more in the same pass.
import { writeFile } from 'node:fs/promises';
import { program } from 'commander';
import { formatEvaluation } from '../../src/cli/eval-tables.js';
import { area, distanceTo, union } from '../../src/core/pixels/rect.js';
import type { Frame, Rect, Step, Verdict } from '../../src/core/types.js';
import { loadCritic } from '../../src/node/index.js';
import { readLabelledSteps, type LabelledStep } from '../../src/node/labelled-steps.js';
import { decodeStep } from '../../src/node/step-files.js';
import { evaluate, type Measurement } from '../../src/runs/figures/evaluation.js';
import { measure } from '../../src/runs/figures/measure.js';
import { scaleAction } from '../prepare/example.js';
import { degrade, type Degradation } from '../support/degrade.js';
import { rankCorrelation, reliability, reliabilityPlot } from './statistics.js';

const options = program
  .argument('<steps...>', 'labelled step files')
  .option('--model <folder>')
  .option(
    '--spoil-every <count>',
    'how many steps share one that is also scored as JPEG and at twice the size',
    Number,
    1,
  )
  .option('--plot <file>', 'where to write the calibration plot, as SVG')
  .option('--answers <file>', "where to write each step's answers, for rivals.ts")
  .parse()
  .opts<{ model?: string; spoilEvery: number; plot?: string; answers?: string }>();

const SMALL_EFFECT = 40 * 40;
/** The reach of one cell of the attention map. */
const PEAK_TOLERANCE = 24;

const critic = await loadCritic({ model: options.model });
const probes = new Map<string, boolean[]>();
const note = (name: string, holds: boolean): void => void probes.set(name, [...(probes.get(name) ?? []), holds]);

async function scoreSpoilt(step: LabelledStep, degradation: Degradation): Promise<Verdict> {
  const before = await degrade(await step.before.read(), degradation);
  const after = await degrade(await step.after.read(), degradation);
  return critic.score({ before, after, action: scaleAction(step.action, degradation.scale), task: step.task });
}

function peakLiesOn({ attention: { weights, rows, cols } }: Verdict, { width, height }: Frame, effect: Rect): boolean {
  const peak = weights.indexOf(Math.max(...weights));
  const point = { x: (((peak % cols) + 0.5) * width) / cols, y: ((Math.floor(peak / cols) + 0.5) * height) / rows };
  return distanceTo(point, effect) <= PEAK_TOLERANCE;
}

const scored: { step: LabelledStep; verdict: Verdict; measurement: Measurement }[] = [];
for (const [index, step] of (await readLabelledSteps(program.args)).entries()) {
  const frames = await decodeStep(step);
  let verdict!: Verdict;
  const score = async (given: Step<Frame>): Promise<Verdict> => (verdict = await critic.score(given));
  const measurement = await measure({ score }, step.place?.replace(/:\d+$/, '') ?? '', step, frames);
  scored.push({ step, verdict, measurement });
  if (index % options.spoilEvery === 0) {
    note(
      'The same ok as JPEG at quality 70',
      (await scoreSpoilt(step, { scale: 1, jpegQuality: 70 })).ok === verdict.ok,
    );
    note('The same ok at twice the size', (await scoreSpoilt(step, { scale: 2 })).ok === verdict.ok);
  }
  if (step.tags?.includes('misaimed') && step.task) {
    note('A point on one element with words for another caught, with the task', !verdict.ok);
    note('The same, without the task', !(await critic.score({ ...frames, action: step.action })).ok);
  }
  const effects = (step.fields?.effect ?? []) as Rect[];
  if (step.label === 'success' && effects.length > 0) {
    const effect = effects.reduce(union);
    if (area(effect) <= SMALL_EFFECT || step.tags?.includes('counter')) note('Small changes accepted', verdict.ok);
    if (area(effect) < (frames.after.width * frames.after.height) / 10)
      note('Peak on a local effect', peakLiesOn(verdict, frames.after, effect));
  }
  const distracted = step.tags?.some((tag) => ['advert', 'clock', 'video'].includes(tag));
  if (step.label === 'no-op' && step.action.type === 'click' && distracted)
    note('Dead click beside an advert, clock or video caught', !verdict.ok);
}
await critic.close();

console.log(`${formatEvaluation(evaluate(scored.map(({ measurement }) => measurement)))}\n`);
if (options.answers) {
  const answers = scored.map(({ step, verdict, measurement }) => ({
    id: step.id,
    success: verdict.success,
    ...measurement,
  }));
  await writeFile(options.answers, JSON.stringify(answers));
}
for (const [name, results] of probes) {
  console.log(`${name}: ${((100 * results.filter(Boolean).length) / results.length).toFixed(1)}% of ${results.length}`);
}
const withProgress = scored.filter(({ step }) => typeof step.fields?.progress === 'number');
for (const [name, some] of Object.entries({
  all: withProgress,
  good: withProgress.filter(({ step }) => step.label === 'success'),
})) {
  if (some.length === 0) continue;
  const correlation = rankCorrelation(
    some.map(({ step }) => step.fields?.progress as number),
    some.map(({ verdict }) => verdict.progress),
  );
  console.log(`Rank correlation of progress, ${name} steps: ${correlation.toFixed(2)} over ${some.length}`);
}
const episodes = [...new Set(withProgress.map(({ step }) => step.episode))]
  .map((name) => withProgress.filter(({ step }) => step.episode === name && step.label === 'success'))
  .filter((good) => new Set(good.map(({ step }) => step.fields?.progress)).size > 2)
  .map((good) =>
    rankCorrelation(
      good.map(({ step }) => step.fields?.progress as number),
      good.map(({ verdict }) => verdict.progress),
    ),
  );
if (episodes.length > 0) {
  const mean = episodes.reduce((sum, correlation) => sum + correlation) / episodes.length;
  console.log(`The same within an episode, in the mean: ${mean.toFixed(2)} over ${episodes.length} episodes`);
}
const bins = reliability(
  scored.map(({ step, verdict }) => ({ success: verdict.success, worked: step.label === 'success' })),
);
if (options.plot) await writeFile(options.plot, reliabilityPlot(bins));
