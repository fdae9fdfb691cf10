import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { bareProject, freshProject, tool } from './support/project.js';
import { run } from './support/run.js';
import { expectVerdict } from './support/verdict.js';

async function expectVerdicts(folder, node = process.execPath) {
  for (const peer of ['@huggingface/transformers', 'playwright-core', 'odiff-bin']) {
    expect(existsSync(join(folder, 'node_modules', peer)), peer).toBe(false);
  }
  const offline = async (...args) => JSON.parse(await run(folder, node, '--require', './offline.cjs', ...args));
  const verdict = await offline('score.js');
  expectVerdict(verdict);
  const step = ['before.webp', 'after.webp', '--action', 'CLICK(66, 42)', '--threshold', '0'];
  expect((await offline(tool(folder, 'viscritic'), 'score', ...step, '--json')).success).toBeCloseTo(verdict.success);
  expect(await offline('--print', "JSON.stringify(typeof require('viscritic').loadCritic)")).toBe('function');
}

test(`tarball, on Node ${process.version}`, async () => expectVerdicts(await bareProject()));

test.skipIf(!process.env.OTHER_NODE)('tarball, on the Node that OTHER_NODE names', async () => {
  await expectVerdicts(await bareProject(), process.env.OTHER_NODE);
});

test('git URL', async () => expectVerdicts(await freshProject('git', { viscritic: `git+${pathToFileURL('.')}` })));
