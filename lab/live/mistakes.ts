import { program } from 'commander';
import { loadCritic } from '../../src/node/index.js';
import { cachePath } from '../support/paths.js';
import { readRecording } from './recording.js';

const options = program
  .description('Prints the recorded steps that a judge gets wrong.')
  .argument('<names...>', 'of recordings, such as trac-a')
  .option('--model <folder>')
  .parse()
  .opts<{ model?: string }>();

const critic = await loadCritic({ model: options.model });
const steps = program.args.flatMap((name) => readRecording(cachePath(`live/recordings/${name}.jsonl`)));
let wrong = 0;
for (const { id, expect, step } of steps) {
  const { outcome, success, sure, reason, changes } = await critic.weigh!(step!);
  if (expect.includes(outcome)) continue;
  wrong++;
  console.log(`${id}: ${expect.join(' or ')}, judged ${outcome} (${success.toFixed(2)}${sure ? ', sure' : ''})`);
  console.log(
    `  ${step!.action.type} ${step!.action.target ?? ''} | ${reason} | ${JSON.stringify(changes).slice(0, 300)}`,
  );
}
console.log(`${wrong} of ${steps.length} wrong`);
await critic.close();
