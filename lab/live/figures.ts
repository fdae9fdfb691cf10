import { program } from 'commander';
import { weigh } from '../../src/core/watch/weigh.js';
import { loadCritic } from '../../src/node/index.js';
import { cachePath } from '../support/paths.js';
import { readRecording, type Recorded } from './recording.js';

const options = program
  .description('Prints the figures of results from lab/live/measure.ts.')
  .argument('<name>', 'of the file of results')
  .option('--model <folder>', "judge the stored steps again, with this model's judge")
  .option('--snapshots', 'the figures of the rule that a step worked if its accessibility snapshot changed')
  .parse()
  .opts<{ model?: string; snapshots?: boolean }>();

const results = readRecording(cachePath(`live/results/${program.args[0]}.jsonl`));
if (options.model) {
  const critic = await loadCritic({ model: options.model });
  for (const result of results) result.verdict = await weigh(critic, result.step!, undefined);
  await critic.close();
}

const worked = ({ expect }: Recorded): boolean => expect.includes('success');
const isAccepted = (result: Recorded): boolean => !!(options.snapshots ? result.snapshotDiffers : result.verdict!.ok);
const isOkRight = (result: Recorded): boolean => isAccepted(result) === worked(result);
const isSure = ({ verdict }: Recorded): boolean => !options.snapshots && verdict!.sure;
const percent = (steps: Recorded[], holds: (result: Recorded) => boolean): number =>
  Math.round((1000 * steps.filter(holds).length) / steps.length) / 10;

function figuresOf(steps: Recorded[]): Record<string, number> {
  const [good, bad] = [steps.filter(worked), steps.filter((result) => !worked(result))];
  const mentions = ({ verdict, says }: Recorded): boolean =>
    JSON.stringify([verdict!.reason, verdict!.changes]).includes(JSON.stringify(says).slice(1, -1));
  return {
    steps: steps.length,
    // A diff names no outcome, so any rejection of a failure counts for it.
    right: percent(steps, (one) => (options.snapshots ? isOkRight(one) : one.expect.includes(one.verdict!.outcome))),
    balanced: Math.round(5 * (percent(good, isOkRight) + percent(bad, isOkRight))) / 10,
    'false alarms': percent(good, (one) => !isOkRight(one)),
    sure: percent(steps, isSure),
    'wrong and sure': percent(steps, (one) => isSure(one) && !isOkRight(one)),
    'wrong of sure': percent(steps.filter(isSure), (one) => !isOkRight(one)),
    says: percent(
      steps.filter(({ says }) => says),
      mentions,
    ),
  };
}

console.table({ all: figuresOf(results) });
for (const key of ['kind', 'language', 'app'] as const) {
  const names = [...new Set(results.map((result) => result[key]))];
  if (names.length > 1) {
    console.table(
      Object.fromEntries(names.map((name) => [name, figuresOf(results.filter((one) => one[key] === name))])),
    );
  }
}
