// npm run fuzz -- [--inputs 20000] [--seed 1] [TARGET...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { inputOf, TARGETS } from './targets.js';

/** For one input. Its time is the processor's, so that a busy machine finds nothing false; `hungMs` is the clock's. */
const CAPS = { milliseconds: 1000, heapMegabytes: 256, megabytes: 512, hungMs: 60_000 };
const MOST_FINDINGS = 3;
const FINDINGS = '.cache/fuzz';

const { values, positionals } = parseArgs({
  options: { inputs: { type: 'string', default: '20000' }, seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const [inputs, seed] = [Number(values.inputs), values.seed];
if (!(inputs >= 1) || !positionals.every((target) => Object.hasOwn(TARGETS, target))) {
  console.error(`Give --inputs from 1 up, and any of: ${Object.keys(TARGETS).join(', ')}.`);
  process.exit(2);
}

/** Reads inputs from `first` on, in a process of its own, until one fails. */
async function runFrom(target: string, first: number): Promise<{ last: number; read: number; failure?: string }> {
  const program = [
    ...process.execArgv,
    `--max-old-space-size=${CAPS.heapMegabytes}`,
    fileURLToPath(new URL('child.ts', import.meta.url)),
  ];
  const given = [target, seed, first, inputs, CAPS.milliseconds, CAPS.megabytes].map(String);
  const child = spawn(process.execPath, [...program, ...given], { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([once(child, 'close'), text(child.stderr!)]);
  const watchdog = setTimeout(() => child.kill('SIGKILL'), CAPS.hungMs);
  let [last, read] = [first, 0];
  for await (const line of createInterface(child.stdio[3] as Readable)) {
    watchdog.refresh();
    if (line === 'read') read++;
    else last = Number(line.split(' ')[1]);
  }
  clearTimeout(watchdog);
  const [[code, signal], printed] = await ended;
  return {
    last,
    read,
    failure: code === 0 ? undefined : (/^[\w ]*error:.*/im.exec(printed)?.[0] ?? `ended by ${signal}`),
  };
}

for (const target of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  let [tried, results, findings] = [0, 0, 0];
  while (tried < inputs && findings < MOST_FINDINGS) {
    const { last, read, failure } = await runFrom(target, tried);
    [tried, results] = [last + 1, results + read];
    if (!failure) continue;
    const path = `${FINDINGS}/${target}-${seed}-${last}`;
    await mkdir(FINDINGS, { recursive: true });
    await writeFile(path, inputOf(target, seed, last));
    console.log(`${path}: ${failure}`);
    findings++;
    process.exitCode = 1;
  }
  console.log(`${target}: ${tried} inputs, ${results} of them read, ${findings} findings`);
}
