import type { Command } from 'commander';
import { parseAction } from '../core/action.js';
import { asCriticError, CriticError } from '../core/errors.js';
import type { Critic, Frame, Verdict } from '../core/types.js';
import { writeHeatmap } from '../node/heatmap.js';
import { createPairDecoder, type DecodePair } from '../node/pair-decoder.js';
import { decodePicture } from '../node/pictures.js';
import { countSteps, decodeStep, readStepFile } from '../node/step-files.js';
import type { BadStep, RunStep, StepId } from '../runs/types.js';
import { ahead, withBulkCritic } from './bulk.js';
import { addCriticOptions, withCritic, type CriticOptions } from './critic-options.js';
import { EXIT } from './exit-code.js';
import { print, printable, warn } from './output.js';
import { refuseToOverwrite } from './overwrite.js';
import { startProgress } from './progress.js';

interface ScoreOptions extends CriticOptions {
  action?: string;
  task?: string;
  json?: boolean;
  heatmap?: string;
}

const HELP = `
Examples:
  viscritic score before.png after.png --action 'CLICK(412, 88)' --heatmap heat.png
  viscritic score before.png after.png --action 'type "Lisbon" into the City field'
  viscritic score steps.jsonl --json
  my-agent | viscritic score - --json

Exit code: 0 if every step was accepted, 1 if one was rejected, 2 on an error.`;

export function addScoreCommand(program: Command): void {
  const command = program
    .command('score')
    .description('judge one action from two pictures, or every step of a step file')
    .argument('<before|steps>', 'the picture before the action; or a step file, or - for standard input')
    .argument('[after]', 'the picture after the action')
    .option('--action <action>', 'a call such as CLICK(412, 88), plain words, or JSON')
    .option('--task <text>', 'what the agent is trying to do')
    .option('--json', 'print the verdict as JSON; for a step file, one line a step')
    .option('--heatmap <file>', 'write the after picture with the attention map over it')
    .addHelpText('after', HELP);
  addCriticOptions(command).action(async (first: string, after: string | undefined, options: ScoreOptions) => {
    process.exitCode = await (after === undefined ? scoreStepFile(first, options) : scorePair(first, after, options));
  });
}

async function scorePair(beforePath: string, afterPath: string, options: ScoreOptions): Promise<number> {
  if (/\.jsonl$/i.test(beforePath)) {
    throw new CriticError(
      'bad-input',
      `score takes one step file or two pictures, not ${beforePath} and ${afterPath}.`,
    );
  }
  if (options.action === undefined) {
    throw new CriticError('bad-action', "Say what was done with --action, as in --action 'CLICK(412, 88)'.");
  }
  const action = parseAction(options.action);
  const before = await decodePicture(beforePath, 'The before picture');
  const after = await decodePicture(afterPath, 'The after picture');
  if (options.heatmap !== undefined) await refuseToOverwrite('--heatmap', options.heatmap, [beforePath, afterPath]);
  const verdict = await withCritic(options, (critic) => critic.score({ before, after, action, task: options.task }));
  await print(options.json ? JSON.stringify(verdict) : describeVerdict(verdict));
  if (options.heatmap !== undefined) await writeHeatmap(options.heatmap, after, action, verdict);
  return verdict.ok ? EXIT.accepted : EXIT.rejected;
}

async function scoreStepFile(path: string, options: ScoreOptions): Promise<number> {
  if (/\.(?:png|jpe?g|webp)$/i.test(path)) {
    throw new CriticError('bad-input', `Give the picture after the action too: viscritic score ${path} after.png`);
  }
  const misplaced = (['action', 'task', 'heatmap'] as const).find((name) => options[name] !== undefined);
  if (misplaced) throw new CriticError('bad-input', `--${misplaced} goes with two pictures, not with a step file.`);
  const total = await countSteps(path);
  if (total === 0) throw new CriticError('bad-input', `The step file ${path} is empty.`);

  return withBulkCritic(options, total ?? 0, async ({ critic, window }) => {
    // An agent that feeds standard input sets the pace itself, and needs no bar.
    const progress = total === undefined ? undefined : startProgress('Scoring', total);
    let exitCode: number = EXIT.accepted;
    const decode = createPairDecoder();
    for await (const result of ahead(readStepFile(path), window, (step) => scoreStep(critic, decode, step))) {
      progress?.clear();
      if ('error' in result) {
        const { id, error } = result;
        if (options.json) await print(JSON.stringify({ id, error: error.message, code: error.code }));
        else warn(`${id}  error  ${error.message}`);
        exitCode = EXIT.error;
      } else {
        await print(
          options.json ? JSON.stringify(result) : `${printable(result.id)}  ${describeVerdict(result.verdict)}`,
        );
        if (!result.verdict.ok) exitCode = Math.max(exitCode, EXIT.rejected);
      }
      progress?.advance();
    }
    progress?.clear();
    return exitCode;
  });
}

async function scoreStep(
  critic: Critic<Frame>,
  decode: DecodePair,
  step: RunStep | BadStep,
): Promise<{ id: StepId; verdict: Verdict } | BadStep> {
  if ('error' in step) return step;
  let release = (): void => {};
  const scored = new Promise<void>((resolve) => (release = resolve));
  try {
    const frames = await decodeStep(step, (before, after, names) => decode(before, after, names, scored));
    return { id: step.id, verdict: await critic.score({ ...frames, action: step.action, task: step.task }) };
  } catch (error) {
    return { id: step.id, error: asCriticError(error, 'critic-failed', 'Cannot score the step') };
  } finally {
    release();
  }
}

function describeVerdict({ ok, outcome, success, sure, reason }: Verdict): string {
  const heading = ok ? 'accepted' : `rejected: ${outcome}`;
  return `${heading} (success ${success.toFixed(2)}${sure ? '' : ', not sure'})  ${printable(reason)}`;
}
