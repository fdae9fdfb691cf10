import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { EXIT } from '../exit-code.js';
import { writeStepFile, type Pair } from './pairs.js';
import { mean, timed } from './race.js';

const run = promisify(execFile);
/** How often a step file goes through the pairs for each round: long enough that start-up is a small part. */
const TURNS_IN_ROUND = 6;
const SAMPLE_EVERY_MS = 100;

/** Node's arguments for one of our scripts, whether it was built or runs from its source. */
const script = (path: string): string[] => [
  ...process.execArgv,
  fileURLToPath(new URL(path + extname(import.meta.url), import.meta.url)),
];

async function probe(...args: string[]): Promise<{ milliseconds: number; megabytes: number }> {
  const { stdout } = await run(process.execPath, [...script('./probe'), ...args]);
  return JSON.parse(stdout) as { milliseconds: number; megabytes: number };
}

/** Mean milliseconds from the start of a process. Each start has another pair. */
export async function timeColdStart(
  pairs: Pair[],
  rounds: number,
  folder: string,
): Promise<{ critic: number; emptySession: number }> {
  const file = join(folder, 'first.jsonl');
  const [critic, emptySession]: number[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    await writeStepFile(file, pairs.slice(round % pairs.length), 1);
    critic.push((await probe(file)).milliseconds);
    emptySession.push((await probe()).milliseconds);
  }
  return { critic: mean(critic), emptySession: mean(emptySession) };
}

export async function peakMegabytes(pairs: Pair[], rounds: number, folder: string): Promise<number> {
  const file = join(folder, 'memory.jsonl');
  await writeStepFile(file, pairs, 2 * pairs.length * rounds);
  return (await probe(file)).megabytes;
}

/** Steps a second of `viscritic score`, start-up included, held to one core and to two; and its peak memory on two. */
export async function timeStepFile(
  pairs: Pair[],
  rounds: number,
  folder: string,
): Promise<{ oneCore: number; twoCores: number; megabytes: number }> {
  if (process.platform !== 'linux' || availableParallelism() < 2)
    throw new Error("needs two cores and Linux's taskset");
  const cores = await allowedCores();
  const file = join(folder, 'bulk.jsonl');
  const steps = TURNS_IN_ROUND * pairs.length * rounds;
  await writeStepFile(file, pairs, steps);
  let megabytes = 0;
  const rate = async (count: number): Promise<number> => {
    const args = ['-c', cores.slice(0, count).join(), process.execPath, ...script('../main'), 'score', file];
    async function scoring(): Promise<void> {
      const running = run('taskset', args, { maxBuffer: Infinity });
      const sample = async (): Promise<void> => void (megabytes = (await peakOf(running.child.pid)) ?? megabytes);
      const sampling = setInterval(sample, SAMPLE_EVERY_MS);
      await running
        .catch((error: { code?: unknown }) => {
          if (error.code !== EXIT.rejected) throw error;
        })
        .finally(() => clearInterval(sampling));
    }
    return (1000 * steps) / (await timed(scoring));
  };
  return { oneCore: await rate(1), twoCores: await rate(2), megabytes };
}

/** Nothing once the process has ended. */
async function peakOf(pid?: number): Promise<number | undefined> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kibibytes = /^VmHWM:\s*(\d+)/m.exec(status)?.[1];
  return kibibytes ? (1024 * Number(kibibytes)) / 1e6 : undefined;
}

/** A container's cores need not begin at 0. The kernel lists them as `2-5,8`. */
async function allowedCores(): Promise<number[]> {
  const list = /^Cpus_allowed_list:\s*(.+)$/m.exec(await readFile('/proc/self/status', 'utf8'))?.[1] ?? '';
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
}
