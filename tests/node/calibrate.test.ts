import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines, parseLines, runCli } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';

const folder = scratchFolder();
const cli = (...args) => runCli(args, folder);
const FILE = resolve('tests/model/steps/steps.jsonl');
const steps = parseLines(readFileSync(FILE, 'utf8')).map((step) => ({
  ...step,
  before: resolve(FILE, '..', step.before),
  after: resolve(FILE, '..', step.after),
}));

test('a calibrated folder scores the steps at the failure rate that it was fitted to', async () => {
  expect((await cli('calibrate', FILE, '--out', 'mine')).code).toBe(0);
  const scores = parseLines((await cli('score', FILE, '--json', '--model', 'mine')).stdout).map(
    ({ verdict }) => verdict.success,
  );
  // At a logistic fit's optimum the probabilities add up to its targets, which are Platt's softened labels.
  const good = steps.filter(({ label }) => label === 'success').length;
  const failed = steps.length - good;
  expect(scores.reduce((a, b) => a + b)).toBeCloseTo((good * (good + 1)) / (good + 2) + failed / (failed + 2), 3);
});

test('every bad line is named, and nothing is written', async () => {
  writeFileSync(
    join(folder, 'bad.jsonl'),
    jsonLines([steps[0], { ...steps[1], label: 'fine' }, { ...steps[2], after: 'gone.png' }]),
  );
  const { code, stderr } = await cli('calibrate', 'bad.jsonl', '--out', 'never');
  expect([code, existsSync(join(folder, 'never'))]).toEqual([2, false]);
  expect(stderr).toMatch(/bad\.jsonl:2: "label".*\nbad\.jsonl:3: .*gone\.png/);
});

test('labels of one class are refused', async () => {
  writeFileSync(join(folder, 'good.jsonl'), jsonLines(steps.filter(({ label }) => label === 'success')));
  const { code, stderr } = await cli('calibrate', 'good.jsonl', '--out', 'never');
  expect([code, stderr]).toEqual([2, expect.stringContaining('steps that failed are needed')]);
});
