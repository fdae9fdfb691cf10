import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { ahead } from '../../src/cli/bulk.js';
import { createPairDecoder } from '../../src/node/pair-decoder.js';
import { jsonLines, parseLines, runCli } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';

const folder = scratchFolder();
const pairs = parseLines(readFileSync('public/bench/steps.jsonl', 'utf8')).map((step) => ({
  ...step,
  before: resolve('public/bench', step.before),
  after: resolve('public/bench', step.after),
}));

test('a second critic, on two threads, gives the same verdicts as the first, each to its own step', async () => {
  const { loadCritic } = await import('../../dist/src/node/index.js');
  const { createPool } = await import('../../dist/src/node/pool/pool.js');
  const critic = await loadCritic();
  const decode = createPairDecoder();
  const steps = await Promise.all(
    pairs.slice(0, 2).map(async ({ before, after, action }) => ({ ...(await decode(before, after)), action })),
  );
  const expected = await Promise.all(steps.map((step) => critic.score(step)));

  const pool = createPool({ ...critic, score: async () => 'left to the main thread' }, 2);
  const scoreAll = () => Promise.all([...steps, steps[0]].map((step) => pool.score(step)));
  await expect.poll(scoreAll, { timeout: 60_000 }).toEqual([...expected, 'left to the main thread']);

  const interrupted = pool.score(steps[1]);
  await pool.close();
  expect([expected[1], 'left to the main thread']).toContainEqual(await interrupted);
  await critic.close();
});

test('a long step file keeps its order and its bad lines', async () => {
  const steps = Array.from({ length: 26 }, (_, id) => ({ ...pairs[id % 2], id }));
  steps[13].after = 'missing.png';
  writeFileSync(join(folder, 'long.jsonl'), jsonLines(steps));
  const { stdout, code } = await runCli(['score', 'long.jsonl', '--json'], folder);
  const lines = parseLines(stdout);
  expect(lines.map(({ id }) => id)).toEqual(steps.map(({ id }) => id));
  expect(lines.map(({ verdict, code }) => code ?? verdict.regions.length > 0)).toEqual(
    steps.map(({ id }) => (id === 13 ? 'bad-picture' : id % 2 === 1)),
  );
  expect(code).toBe(2);
});

test('work is started no further ahead than its window', async () => {
  async function* items() {
    yield* [1, 2, 3, 4];
  }
  const log = [];
  for await (const item of ahead(items(), 2, (item) => (log.push(`start ${item}`), item))) log.push(`end ${item}`);
  expect(log.join()).toBe('start 1,start 2,end 1,start 3,end 2,start 4,end 3,end 4');
});

test("the last picture is reused, but not after the caller's buffer has changed", async () => {
  const decode = createPairDecoder();
  const [first, second] = [pairs[1].before, pairs[1].after].map((path) => readFileSync(path));
  const one = await decode(first, second);
  const two = await decode(second, first);
  expect(two.before).toBe(one.after);
  first.fill(0, 40);
  await expect(decode(first, second)).rejects.toThrow(/^The before picture is damaged/);
});

test('a picture is freed when every step that shares it is done, and no sooner', async () => {
  const decode = createPairDecoder();
  const [first, second] = [pairs[1].before, pairs[1].after].map((path) => readFileSync(path));
  let finish;
  const one = await decode(first, second, undefined, Promise.resolve());
  const two = await decode(second, first, undefined, new Promise((resolve) => (finish = resolve)));
  expect([one.before, two.before, two.after].map(({ data }) => data.length > 0)).toEqual([false, true, true]);
  finish();
  await expect.poll(() => two.before.data.length).toBe(0);
  expect(two.after.data.length).toBeGreaterThan(0);
});

test('bench names the hardware and times every entrant on the given steps', async () => {
  writeFileSync(join(folder, 'one.jsonl'), jsonLines([pairs[1]]));
  const { stdout, code } = await runCli(['bench', 'one.jsonl', '--rounds', '1', '--json'], folder);
  const { hardware, timings, stages, coldStart, peakMegabytes } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(hardware.node).toBe(process.versions.node);
  expect(Object.keys(timings)).toEqual(['decoded', 'pixelmatch', 'files', 'odiff', 'screenshot', 'tripled']);
  const figures = [...Object.values(timings).map(({ mean }) => mean), ...Object.values({ ...stages, ...coldStart })];
  expect([...figures, peakMegabytes].filter((figure) => !(figure > 0))).toEqual([]);
  expect((await runCli(['bench', '--rounds', '0'])).stderr).toMatch(/--rounds must be a whole number/);
});
