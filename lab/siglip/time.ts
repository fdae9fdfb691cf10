import { program } from 'commander';
import { loadCritic } from '../../src/node/index.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { decodeStep } from '../../src/node/step-files.js';

const { every } = program
  .description("Prints both models' mean processor time for a verdict on decoded frames, on one WASM thread.")
  .argument('<steps...>', 'labelled step files')
  .option('--every <step>', 'use only every nth step', Number, 1)
  .parse()
  .opts<{ every: number }>();

const steps = (await readLabelledSteps(program.args)).filter((_, i) => i % every === 0);
const runs = [];
for (const model of [undefined, 'siglip'])
  runs.push({ model, critic: await loadCritic({ model }), total: 0, looks: 0 });
for (const [index, step] of steps.entries()) {
  const decoded = { ...(await decodeStep(step)), action: step.action, task: step.task };
  // Whichever goes second finds the caches warm.
  for (const run of index % 2 ? runs.toReversed() : runs) {
    const started = process.cpuUsage();
    const { evidence } = await run.critic.score(decoded);
    const { user, system } = process.cpuUsage(started);
    run.total += (user + system) / 1000;
    if (evidence.some(({ source }) => source === (run.model ?? 'icons'))) run.looks++;
  }
}
for (const { model = 'small', critic, total, looks } of runs) {
  console.log(`${model}: ${(total / steps.length).toFixed(0)} ms a step; it looked on ${looks} of ${steps.length}`);
  await critic.close();
}
