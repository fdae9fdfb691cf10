import type { Command } from 'commander';
import { CriticError, messageOf } from '../core/errors.js';
import { plural } from '../core/text/plural.js';
import type { Critic } from '../core/types.js';
import { createPairDecoder } from '../node/pair-decoder.js';
import type { Picture } from '../node/pictures.js';
import { countSteps, decodeStep, readStepFile } from '../node/step-files.js';
import { evaluate, type Measurement } from '../runs/figures/evaluation.js';
import { measure } from '../runs/figures/measure.js';
import type { StepId } from '../runs/types.js';
import { addCriticOptions, withCritic, type CriticOptions } from './critic-options.js';
import { formatEvaluation } from './eval-tables.js';
import { EXIT } from './exit-code.js';
import { print, warn } from './output.js';
import { startProgress } from './progress.js';

interface EvalOptions extends CriticOptions {
  json?: boolean;
}

const HELP = `
A step's "label" is success, no-op, wrong-target, page-error or timeout. Steps without one are left out.

Exit code: 0, or 2 if a step could not be scored.`;

export function addEvalCommand(program: Command): void {
  const command = program
    .command('eval')
    .description("measure the critic against labelled steps, beside pixelmatch's and SSIM's figures")
    .argument('<steps...>', 'step files')
    .option('--json', 'print the figures as one JSON object')
    .addHelpText('after', HELP);
  addCriticOptions(command).action(async (files: string[], options: EvalOptions) => {
    let total = 0;
    for (const file of files) total += (await countSteps(file)) ?? NaN;
    process.exitCode = await withCritic(options, (critic) => evaluateFiles(critic, files, total, options));
  });
}

async function evaluateFiles(
  critic: Critic<Picture>,
  files: string[],
  total: number,
  options: EvalOptions,
): Promise<number> {
  const progress = startProgress('Scoring', total);
  const measurements: Measurement[] = [];
  const errors: { id: StepId; error: string }[] = [];
  const decode = createPairDecoder();
  let unlabelled = 0;
  for (const file of files) {
    for await (const step of readStepFile(file)) {
      try {
        if ('error' in step) throw step.error;
        if (step.label)
          measurements.push(
            await measure(critic, file, { ...step, label: step.label }, await decodeStep(step, decode)),
          );
        else unlabelled++;
      } catch (error) {
        errors.push({ id: step.id, error: messageOf(error) });
        progress.clear();
        warn(`${step.id}  error  ${messageOf(error)}`);
      }
      progress.advance();
    }
  }
  progress.clear();

  const leftOut = `${plural(unlabelled, 'step')} without a label and ${errors.length} with an error`;
  if (measurements.length === 0) {
    throw new CriticError('bad-input', `No labelled step to measure in ${files.join(', ')}: found ${leftOut}.`);
  }
  const evaluation = evaluate(measurements);
  const { backend, threshold } = critic;
  if (options.json) {
    await print(JSON.stringify({ backend, threshold, unlabelled, errors, ...evaluation }));
  } else {
    const heading = `${plural(evaluation.steps, 'labelled step')}, on ${backend}, at threshold ${threshold}.`;
    await print(`${heading}${unlabelled + errors.length > 0 ? ` Left out: ${leftOut}.` : ''}\n`);
    await print(formatEvaluation(evaluation));
  }
  return errors.length > 0 ? EXIT.error : EXIT.accepted;
}
