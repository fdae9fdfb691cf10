import type { InferenceSession, Tensor } from 'onnxruntime-web';
import { CriticError } from '../core/errors.js';
import type { Backend } from '../core/types.js';

/** The parts of onnxruntime that we use. Each platform passes in its own build. */
export interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export type Feeds = Record<string, { data: Float32Array | Int32Array; dims: number[] }>;

export interface Network {
  run(feeds: Feeds): Promise<Record<string, Float32Array>>;
  close(): Promise<void>;
}

/** Rows of one width, and then zeros up to `count` rows. */
export function tableOf(rows: ArrayLike<number>[], count = rows.length, width = rows[0].length): Feeds[string] {
  const data = new Float32Array(count * width);
  rows.forEach((row, i) => data.set(row, i * width));
  return { data, dims: [count, width] };
}

export const asBatch = ({ data, dims }: Feeds[string]): Feeds[string] => ({ data, dims: [1, ...dims] });

let lastCall: Promise<unknown> = Promise.resolve();

/** The runtime hangs or throws when its calls overlap. */
function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
  const result = lastCall.then(call);
  lastCall = result.catch(() => undefined);
  return result;
}

export async function openNetwork(runtime: Runtime, backend: Backend, graph: Uint8Array): Promise<Network> {
  const session = await inTurn(() =>
    runtime.InferenceSession.create(graph, {
      executionProviders: [backend],
      // On WASM the further passes add a tenth to the cold start, and gain these small graphs little.
      graphOptimizationLevel: backend === 'wasm' ? 'basic' : 'all',
      // Makes any operator that the GPU lacks an error at load, not a silent detour through the CPU.
      extra: backend === 'webgpu' ? { session: { disable_cpu_ep_fallback: '1' } } : {},
    }),
  );
  return {
    async run(feeds) {
      const tensors = Object.entries(feeds).map(
        ([name, { data, dims }]) => [name, new runtime.Tensor(data, dims)] as const,
      );
      const outputs = await inTurn(() => session.run(Object.fromEntries(tensors)));
      return Object.fromEntries(Object.entries(outputs).map(([name, { data }]) => [name, data as Float32Array]));
    },
    close: () => inTurn(() => session.release()),
  };
}

export function checkAnswer(answer: Float32Array): Float32Array {
  if (answer.every(Number.isFinite)) return answer;
  throw new CriticError('critic-failed', 'The model gave an answer that is not a number.');
}
