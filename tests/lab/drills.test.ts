import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { jsonLines, parseLines } from '../support/cli.js';
import { scratchFolder } from '../support/screens.js';

const folder = scratchFolder();
const [steps, index] = [join(folder, 'steps.jsonl'), join(folder, 'drills.json')];
const recorded = parseLines(readFileSync('public/bench/steps.jsonl', 'utf8')).map((step) => ({
  ...step,
  before: resolve('public/bench', step.before),
  after: resolve('public/bench', step.after),
}));

async function drill(backdrops) {
  writeFileSync(steps, jsonLines(backdrops));
  const command = ['--import', 'tsx', 'lab/prepare/drills.ts', steps, '--count', '1', '--out', index];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  return { wasDrawn: stdout.includes('examples'), shard: JSON.parse(readFileSync(index, 'utf8')).shards[0].file };
}

test('drills are kept for the same steps, and drawn again after a new recording', async () => {
  const first = await drill(recorded.slice(0, 4));
  expect(await drill(recorded.slice(0, 4))).toEqual({ wasDrawn: false, shard: first.shard });
  const second = await drill(recorded);
  expect(second.wasDrawn).toBe(true);
  expect(second.shard).not.toBe(first.shard);
});
