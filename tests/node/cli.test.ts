import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { decodePicture } from '../../src/node/pictures.js';
import { jsonLines, parseLines, runCli, startCli } from '../support/cli.js';
import { OPEN_SETTINGS as action, scratchFolder, screen } from '../support/screens.js';

const folder = scratchFolder();
const cli = (...args) => runCli(args, folder);
const worked = { id: 'worked', before: 'a.png', after: 'b.png', action, label: 'success', tags: ['dialog'] };
const dead = { id: 7, before: 'a.png', after: 'a.png', action, label: 'no-op' };

beforeAll(async () => {
  await screen().toFile(join(folder, 'a.png'));
  await screen({ dialog: true }).toFile(join(folder, 'b.png'));
  await writeFile(join(folder, 'good.jsonl'), jsonLines([worked, dead, { ...worked, label: undefined }]));
  await writeFile(join(folder, 'mixed.jsonl'), jsonLines([{ ...worked, after: 'gone.png' }, 'text', dead]));
});

test('an accepted pair exits 0, with JSON alone and a heat map over the change', async () => {
  const result = await cli(
    'score',
    'a.png',
    'b.png',
    '--action',
    JSON.stringify(action),
    '--json',
    '--heatmap',
    'h.png',
  );
  expect([result.code, JSON.parse(result.stdout).ok]).toEqual([0, true]);
  const [heatmap, after] = await Promise.all(['h.png', 'b.png'].map((name) => decodePicture(join(folder, name))));
  const row = ({ data }, y) => data.subarray(y * 640 * 4, (y + 1) * 640 * 4);
  expect(row(heatmap, 275).equals(row(after, 275))).toBe(false);
  expect(row(heatmap, 10).equals(row(after, 10))).toBe(true);
});

test('a heat map in a missing folder is one line of error, after the verdict', async () => {
  const { code, stdout, stderr } = await cli('score', 'a.png', 'a.png', '--action', 'wait', '--heatmap', 'no/h.PNG');
  expect([code, stdout.length > 0]).toEqual([2, true]);
  expect(stderr).toBe('viscritic: Cannot write the heat map no/h.PNG: there is no such file or folder\n');
});

test.each([
  ['CLICK(5000, 5000)', 'lies outside the 640×'],
  ['CLICK(-4, 8)', 'lies outside the 640×'],
  ['CLICK(0.3, 0.2)', 'looks like fractions'],
])('%s is in the wrong units: the verdict says so and is not sure', async (call, remark) => {
  const { stdout } = await cli('score', 'a.png', 'a.png', '--action', call, '--json');
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'no-op', sure: false, reason: expect.stringContaining(remark) });
});

test('a rejected pair exits 1', async () => {
  const { code, stdout } = await cli('score', 'a.png', 'a.png', '--action', 'click the Settings button');
  expect([code, stdout]).toEqual([1, expect.stringContaining('rejected: no-op')]);
});

test.each([
  [['score', 'a.png', 'gone.png', '--action', 'wait'], 'gone.png'],
  [['score', 'a.png', 'b.png'], '--action'],
  [['score', 'a.png', 'b.png', '--action', 'wait', '--heatmap', './b.png'], 'overwrite'],
  [['score', 'good.jsonl', '--model', 'nowhere'], 'nowhere'],
  [['score', 'good.jsonl', 'mixed.jsonl'], 'one step file'],
  [['eval', 'gone.jsonl'], 'gone.jsonl'],
  [['frob'], 'unknown command'],
])('%j exits 2 and names the cause without a stack', async (args, cause) => {
  const { code, stdout, stderr } = await cli(...args);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a step file with bad steps is scored to its end, in order', async () => {
  const { code, stdout } = await cli('score', 'mixed.jsonl', '--json');
  expect(code).toBe(2);
  expect(parseLines(stdout)).toMatchObject([
    { id: 'worked', code: 'bad-picture', error: expect.stringContaining('gone.png') },
    { id: 'mixed.jsonl:2', code: 'bad-input' },
    { id: 7, verdict: { ok: false } },
  ]);
});

test('each line of standard input is answered before the next is sent', async () => {
  const child = startCli(['score', '-', '--json'], folder);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const step of [worked, dead]) {
    child.stdin.write(jsonLines([step]));
    expect(JSON.parse((await answers.next()).value).id).toBe(step.id);
  }
  child.stdin.end();
  expect((await once(child, 'close'))[0]).toBe(1);
});

test('eval prints its figures beside the baselines', async () => {
  const { code, stdout } = await cli('eval', 'good.jsonl');
  expect(code).toBe(0);
  expect(stdout).toMatch(/2 labelled steps.*1 step without a label/);
  expect(stdout).toMatch(/VisCritic +pixelmatch +SSIM\nF1 +100\.0/);
});

test('eval takes several files, and reports bad steps beside the figures', async () => {
  const { code, stdout } = await cli('eval', 'good.jsonl', 'mixed.jsonl', '--json');
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    steps: 3,
    errors: [{ id: 'worked' }, { id: 'mixed.jsonl:2' }],
    pixelmatch: { balancedAccuracy: 100 },
    byFile: { 'good.jsonl': { steps: 2 }, 'mixed.jsonl': { steps: 1 } },
    byTag: { dialog: { steps: 1 } },
  });
});
