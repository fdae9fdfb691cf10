// The closed-loop benchmark: npm run build && npx tsx lab/closed-loop/run.ts [--critic NAME] [--seeds N] [--split validation] [--fresh]
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { launchApp } from '../apps/launch.js';
import { connect, HEADLESS, PLAIN_MCP, viscriticMcp } from '../mcp/client.js';
import { cachePath } from '../support/paths.js';
import { jsGrid } from './apps/jsgrid.js';
import { phpLiteAdmin } from './apps/phpliteadmin.js';
import { sqliteWeb } from './apps/sqlite-web.js';
import { todomvc } from './apps/todomvc.js';
import { CRITICS, type CriticName } from './critics.js';
import { playEpisode } from './episode.js';
import { SEEDS } from './protocol.js';
import { tableOf, type Row } from './table.js';
import type { BenchApp } from './task.js';

const { values } = parseArgs({
  options: {
    critic: { type: 'string', multiple: true },
    seeds: { type: 'string' },
    split: { type: 'string', default: 'test' },
    fresh: { type: 'boolean' },
  },
});
/** The probe was corrected on the validation apps. Nothing may be on the test apps. */
const APPS = [sqliteWeb, todomvc, phpLiteAdmin, jsGrid].filter(({ split }) => split === values.split);
const PAGE_SCRIPT = cachePath('closed-loop/page.js');
const SOURCES = [
  'protocol.ts',
  'page.ts',
  'task.ts',
  'episode.ts',
  'critics.ts',
  'apps/members.ts',
  ...APPS.map(({ name }) => `apps/${name}.ts`),
];

const chosen = CRITICS.filter((critic) => values.critic?.includes(critic) ?? true);
/** The round without a seed has no faults. */
const seeds = [undefined, ...Array(Number(values.seeds ?? SEEDS)).keys()];

/** A run resumes where it stopped, and new weights repeat only the episodes that use them. */
function fileOf(critic: CriticName): string {
  const hash = createHash('sha256');
  for (const file of [...SOURCES, ...(critic === 'viscritic' ? ['../../public/models/manifest.json'] : [])]) {
    hash.update(readFileSync(new URL(file, import.meta.url)));
  }
  return cachePath(`closed-loop/${critic}-${hash.digest('hex').slice(0, 12)}.jsonl`);
}

function rowsOf(critic: CriticName): Row[] {
  const lines = existsSync(fileOf(critic)) ? readFileSync(fileOf(critic), 'utf8').trim().split('\n') : [];
  return lines.map((line) => JSON.parse(line) as Row).filter(({ seed }) => seeds.includes(seed));
}

async function play(app: BenchApp, critic: CriticName): Promise<void> {
  const done = rowsOf(critic);
  // Without faults the oracle never speaks.
  const left = seeds
    .filter((seed) => critic !== 'oracle' || seed !== undefined)
    .flatMap((seed) => app.tasks.map((task) => ({ task, seed })))
    .filter(({ task, seed }) => !done.some((row) => row.task === task.words && row.seed === seed));
  if (left.length === 0) return;
  const running = await launchApp(app);
  const server = critic === 'viscritic' ? viscriticMcp() : PLAIN_MCP;
  const agent = await connect([...server, ...HEADLESS, '--init-script', PAGE_SCRIPT]);
  try {
    for (const { task, seed } of left) {
      const played = await playEpisode({ app, origin: running.origin, agent, critic }, task, seed);
      const row: Row = { critic, task: task.words, seed, ...played };
      appendFileSync(fileOf(critic), `${JSON.stringify(row)}\n`);
    }
    console.error(`${app.name}, ${critic}: ${left.length} episodes`);
  } finally {
    await Promise.all([agent.close(), running.stop()]);
  }
}

mkdirSync(cachePath('closed-loop'), { recursive: true });
buildSync({ entryPoints: [fileURLToPath(new URL('page.ts', import.meta.url))], bundle: true, outfile: PAGE_SCRIPT });
if (values.fresh) rmSync(fileOf('viscritic'), { force: true });
// One at a time, in case they have to be installed.
for (const app of APPS) await (await launchApp(app)).stop();
await Promise.all(
  APPS.map(async (app) => {
    // Episodes mostly wait, so the cheap ones run side by side.
    await Promise.all(chosen.filter((critic) => critic !== 'viscritic').map((critic) => play(app, critic)));
    if (chosen.includes('viscritic')) await play(app, 'viscritic');
  }),
);
console.log(tableOf(CRITICS.flatMap(rowsOf)));
