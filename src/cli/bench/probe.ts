// Runs in a fresh process, and prints how long it took to a first answer and its peak memory at the end.
import { readFileSync } from 'node:fs';
import type { Step } from '../../core/types.js';

/** An ONNX model of one Identity node. */
const EMPTY_MODEL = 'CAg6MwoQCgF4EgF5IghJZGVudGl0eRIBZ1oNCgF4EggKBggBEgIKAGINCgF5EggKBggBEgIKAEICEBI=';

/** Sampled, because Linux starts a child's own high-water mark at its parent's size. */
let peakBytes = 0;

async function emptySession(): Promise<number> {
  const { env, InferenceSession, Tensor } = await import('onnxruntime-web');
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(Buffer.from(EMPTY_MODEL, 'base64'));
  await session.run({ x: new Tensor(Float32Array.of(0)) });
  return performance.now();
}

async function verdicts(stepFile: string): Promise<number> {
  const { loadCritic } = await import('../../node/index.js');
  const lines = readFileSync(stepFile, 'utf8').trim().split('\n');
  const [first, ...rest] = lines.map((line) => JSON.parse(line) as Step<string>);
  const critic = await loadCritic();
  await critic.score(first);
  const answered = performance.now();
  for (const step of rest) {
    await critic.score(step);
    peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
  }
  return answered;
}

const stepFile = process.argv.at(2);
const milliseconds = await (stepFile ? verdicts(stepFile) : emptySession());
const report = JSON.stringify({ milliseconds, megabytes: peakBytes / 1e6 });
// The runtime's background compilation would keep the process alive.
process.stdout.write(report, () => process.exit());
