import { writeFile } from 'node:fs/promises';
import { Option, program } from 'commander';
import { refuseToOverwrite } from '../../src/cli/overwrite.js';
import { messageOf } from '../../src/core/errors.js';
import { decodeStep, readStepFile } from '../../src/node/step-files.js';
import { ssimScore } from '../../src/runs/figures/baselines.js';
import { Random } from '../support/random.js';
import { STRATEGIES, weakSamples, type Run } from './samples.js';

const options = program
  .description("Labels recorded runs by the paper's weak supervision. Steps that have a label keep it.")
  .argument('<steps...>', 'step files; "episode" groups their steps into runs, and "passed" marks failed runs')
  .requiredOption('--out <file>', 'the step file to write')
  .addOption(new Option('--keep <strategies...>', 'only these kinds of sample').choices(['labelled', ...STRATEGIES]))
  .parse()
  .opts<{ out: string; keep?: string[] }>();

async function readRuns(files: string[]): Promise<Run[]> {
  await refuseToOverwrite('--out', options.out, files);
  const runs = new Map<string, Run>();
  const problems: string[] = [];
  for (const file of files) {
    for await (const step of readStepFile(file)) {
      try {
        if ('error' in step) throw step.error;
        if (!step.before.path || !step.after.path) throw new Error('Its pictures must be files.');
        const { before, after } = await decodeStep(step);
        const name = `${file} ${step.episode}`;
        const run = runs.get(name) ?? { steps: [], ssim: [] };
        runs.set(name, run);
        run.steps.push(step);
        run.ssim.push(step.label ? NaN : ssimScore(before, after));
      } catch (error) {
        problems.push(`${step.id}: ${messageOf(error)}`);
      }
    }
  }
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return [...runs.values()];
}

const runs = await readRuns(program.args).catch((error: unknown) => program.error(messageOf(error), { exitCode: 2 }));
const samples = weakSamples(new Random('weak'), runs).filter(({ tags }) => options.keep?.includes(tags[0]) ?? true);
await writeFile(options.out, samples.map((sample) => `${JSON.stringify(sample)}\n`).join(''));
for (const strategy of ['labelled', ...STRATEGIES])
  console.log(`${strategy}: ${samples.filter(({ tags }) => tags[0] === strategy).length}`);
