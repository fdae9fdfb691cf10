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
  const { code, stderr } = await cli('calibrate', FILE, '--out', 'mine');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Warning: .* at least 200 that worked and 40 that failed/)]);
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

test('labels of one class are refused with what is needed, and a look counts for neither', async () => {
  const failed = steps.find(({ label }) => label !== 'success');
  writeFileSync(
    join(folder, 'few.jsonl'),
    jsonLines([failed, { ...failed, action: { type: 'look' }, label: 'success' }]),
  );
  const { code, stderr } = await cli('calibrate', 'few.jsonl', '--out', 'never');
  expect(code).toBe(2);
  expect(stderr).toMatch(
    /are needed\. Found 0 that worked and 1 that failed; .* 200 .* 40 .*Confirm the other verdicts/,
  );
});

test('corrections alone, which all contradict the critic, are refused with the way to confirm the rest', async () => {
  const { before, after, action } = steps.find(({ label }) => label === 'success');
  const corrections = [
    { before, after, action, label: 'no-op' },
    { before, after: before, action, label: 'success' },
  ];
  writeFileSync(join(folder, 'corrections.jsonl'), jsonLines(corrections));
  const { code, stderr } = await cli('calibrate', 'corrections.jsonl', '--out', 'never');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/no lower .*Confirm the other verdicts/)]);
});
