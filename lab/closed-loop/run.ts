// The closed-loop benchmark: npx tsx lab/closed-loop/run.ts [--task NAME] [--seeds N] [--fresh]
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadCritic } from '../../src/node/index.js';
import { launchChromium } from '../../src/node/launch-chromium.js';
import { CRITICS, judgeOf, type StepJudge } from './critics.js';
import { playBestOfN, playEpisode } from './episode.js';
import { CACHE, installMiniwob } from './miniwob.js';
import { SEEDS, TASKS, type Task } from './protocol.js';
import { tableOf, type Row } from './table.js';
import { World } from './world.js';

type Run = Pick<Row, 'arm' | 'hasFaults' | 'task' | 'seed'>;

const { values } = parseArgs({
  options: { task: { type: 'string', multiple: true }, seeds: { type: 'string' }, fresh: { type: 'boolean' } },
});
const tasks = TASKS.filter((task) => values.task?.includes(task) ?? true);
const seeds = Array.from({ length: Number(values.seeds ?? SEEDS) }, (_, seed) => seed);

function hashOf(...files: string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(new URL(file, import.meta.url)));
  return hash.digest('hex').slice(0, 12);
}

installMiniwob();
// A run resumes where it stopped. New weights repeat only the arms that use them.
const baselineFile = `${CACHE}baselines-${hashOf('protocol.ts')}.jsonl`;
const modelFile = `${CACHE}model-${hashOf('protocol.ts', '../../public/models/manifest.json')}.jsonl`;
const fileOf = ({ arm }: Run): string => (arm === 'viscritic' || arm === 'best-of-n' ? modelFile : baselineFile);
if (values.fresh) rmSync(modelFile, { force: true });
const rows = [baselineFile, modelFile]
  .filter((file) => existsSync(file))
  .flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line) as Row)
  .filter(({ task, seed }) => tasks.includes(task) && seeds.includes(seed));

function runsLeft(task: Task): Run[] {
  const arms = [
    ...[...CRITICS, 'best-of-n' as const].map((arm) => ({ arm, hasFaults: true })),
    // Without faults the oracle never speaks.
    ...CRITICS.filter((arm) => arm !== 'oracle').map((arm) => ({ arm, hasFaults: false })),
  ];
  const keyOf = (run: Run): string => [run.arm, run.hasFaults, run.task, run.seed].join();
  const finished = new Set(rows.map(keyOf));
  return arms
    .flatMap((arm) => seeds.map((seed) => ({ ...arm, task, seed })))
    .filter((run) => !finished.has(keyOf(run)));
}

const critic = await loadCritic({ threads: 1 });
const browser = await launchChromium();
try {
  const context = await browser.newContext({ viewport: { width: 160, height: 210 } });
  for (const task of tasks) {
    const runs = runsLeft(task);
    if (runs.length === 0) continue;
    const [world, spare] = [await World.open(context, task), await World.open(context, task)];
    const judges = new Map<Run['arm'], StepJudge>(CRITICS.map((name) => [name, judgeOf(name, world, critic)]));
    for (const run of runs) {
      const episode = { id: `${task}/${run.seed}`, hasFaults: run.hasFaults };
      const judge = judges.get(run.arm);
      const played = judge
        ? await playEpisode(world, judge, episode)
        : await playBestOfN(world, spare, critic, episode);
      rows.push({ ...run, ...played });
      appendFileSync(fileOf(run), `${JSON.stringify(rows.at(-1))}\n`);
    }
    await Promise.all([world.page.close(), spare.page.close()]);
    console.error(`${task}: ${runs.length} episodes`);
  }
} finally {
  await Promise.all([browser.close(), critic.close()]);
}
console.log(`${tasks.length} tasks, ${seeds.length} seeds each; 95% intervals over tasks.\n\n${tableOf(rows)}`);
