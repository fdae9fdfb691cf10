import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCritic } from '../../src/node/index.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { decodeStep } from '../../src/node/step-files.js';
import { scratchFolder } from '../support/screens.js';

const FILE = 'tests/model/steps/steps.jsonl';
const out = join(scratchFolder(), 'tuned');

test(
  'fine-tuning in two processes gives a folder that loads and has learnt the steps',
  { timeout: 600_000 },
  async () => {
    const torchrun =
      '--torchrun=--nproc-per-node 2 --rdzv-backend c10d --rdzv-endpoint 127.0.0.1:0 --local-addr 127.0.0.1';
    execFileSync(process.execPath, [
      '--import',
      'tsx',
      'lab/fine-tune.ts',
      FILE,
      '--out',
      out,
      '--epochs',
      '40',
      torchrun,
    ]);

    const errorOf = async (model) => {
      const critic = await loadCritic({ model });
      let error = 0;
      for (const step of await readLabelledSteps([FILE])) {
        const { success } = await critic.score({ ...(await decodeStep(step)), action: step.action, task: step.task });
        error += Math.abs(success - Number(step.label === 'success'));
      }
      await critic.close();
      return error;
    };
    expect(await errorOf(out)).toBeLessThan((await errorOf(undefined)) / 2);
  },
);

test('a released folder is fine-tuned on its own input', { timeout: 600_000 }, async () => {
  const model = ['--model', 'tests/release/formats/1/shipped', '--out', `${out}-released`];
  execFileSync(process.execPath, ['--import', 'tsx', 'lab/fine-tune.ts', FILE, ...model, '--epochs', '1']);
  const critic = await loadCritic({ model: `${out}-released` });
  const [step] = await readLabelledSteps([FILE]);
  expect((await critic.score({ ...(await decodeStep(step)), action: step.action })).ok).toBe(true);
  await critic.close();
});
