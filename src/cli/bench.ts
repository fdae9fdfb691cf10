import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { CriticError } from '../core/errors.js';
import type { Backend } from '../core/types.js';
import { parseNumber, withCritic } from './critic-options.js';
import { print } from './output.js';

interface BenchOptions {
  backend: Backend;
  rounds: number;
  json?: boolean;
}

const MOST_ROUNDS = 100;

export function addBenchCommand(program: Command): void {
  program
    .command('bench')
    .description('time the shipped critic beside pixelmatch, odiff, SigLIP and a screenshot, on this machine')
    .argument('[steps]', 'a step file, of which the first 48 steps are used (default: 48 recorded pairs)')
    .addOption(new Option('--backend <name>', 'of the timed verdicts').choices(['wasm', 'webgpu']).default('wasm'))
    .option('--rounds <count>', 'how often each pair is timed', parseNumber, 2)
    .option('--json', 'print the figures as one JSON object')
    .action(bench);
}

async function bench(steps: string | undefined, { backend, rounds, json }: BenchOptions): Promise<void> {
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) {
    throw new CriticError('bad-input', `--rounds must be a whole number from 1 to ${MOST_ROUNDS}, not ${rounds}.`);
  }
  // Loaded late, since they bring the runtime and other commands should start without it.
  const { readPairs, SHIPPED_PAIRS } = await import('./bench/pairs.js');
  const { measure } = await import('./bench/measure.js');
  const { formatBenchmark } = await import('./bench/tables.js');
  const folder = await mkdtemp(join(tmpdir(), 'viscritic-bench-'));
  try {
    const pairs = await readPairs(steps ?? SHIPPED_PAIRS, folder);
    const benchmark = await withCritic({ backend, threads: 1 }, (critic) => measure(critic, pairs, rounds, folder));
    await print(json ? JSON.stringify(benchmark) : formatBenchmark(benchmark));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
