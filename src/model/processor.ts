// The two networks that a backend runs: the pixels graph and the text encoder. The others stay on the CPU.
import type { Backend } from '../core/types.js';
import { IN_THIS_THREAD } from './encoders/encoders.js';
import { textOnGpu } from './encoders/text-on-gpu.js';
import { TOKEN_WIDTH, type TextPass } from './encoders/text-pass.js';
import { StoredGraph } from './encoders/weights.js';
import type { Folder } from './folder.js';
import { rolesOf } from './manifest.js';
import { openNetwork, type Feeds, type Network, type Runtime } from './network.js';
import { blankTables, type Tables } from './pixels/inputs.js';
import { pixelsOnCpu } from './pixels/on-cpu.js';
import { pixelsOnGpu } from './pixels/on-gpu.js';
import { tracedFeeds } from './pixels/traced.js';

export interface Processor {
  backend: Backend;
  /** `more` is for a graph that reads SigLIP's features itself. */
  pixels(tables: Tables, more?: Feeds): Promise<Float32Array>;
  text?: TextPass;
  /** Runs a usual step's networks on no content. A traced graph's shapes follow its step, so it has no such thing. */
  rehearse?(): Promise<void>;
  close(): Promise<void>;
}

/** The name that training/fused/pixels.py gives its graph. */
const FUSED = 'pixels';
const USUAL = { views: 10, lines: 14, textLengths: [12, 8, 10, 7, 6] };
const TIMED_RUNS = 3;

export async function openProcessor(
  runtime: Runtime,
  backend: Backend,
  folder: Folder,
  encoders = IN_THIS_THREAD,
): Promise<Processor> {
  const roles = rolesOf(folder.manifest);
  const networks: Network[] = [];
  async function open(file: string): Promise<Network> {
    networks.push(await openNetwork(runtime, backend, folder.files.get(file)!));
    return networks.at(-1)!;
  }
  async function close(): Promise<void> {
    for (const network of networks.splice(0)) await network.close();
  }

  try {
    const graph = new StoredGraph(folder.files.get(roles.pixels.graph)!);
    const text =
      roles.text &&
      (backend === 'wasm'
        ? encoders.text(folder.files.get(roles.text.graph)!)
        : await textOnGpu(await open(roles.text.graph)));
    if (graph.name !== FUSED) {
      const network = await open(roles.pixels.graph);
      const pixels: Processor['pixels'] = async (tables, more) =>
        (await network.run({ ...tracedFeeds(tables), ...more })).answer;
      return { backend, pixels, text, close };
    }
    const pixels = backend === 'wasm' ? pixelsOnCpu(graph) : await pixelsOnGpu(await open(roles.pixels.graph));
    async function rehearse(): Promise<void> {
      const tokens = USUAL.textLengths.reduce((sum, length) => sum + length);
      await text?.(new Float32Array(tokens * TOKEN_WIDTH), USUAL.textLengths);
      await pixels(blankTables(USUAL.views, USUAL.lines));
    }
    return { backend, pixels, text, rehearse, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function bestTime(rehearse: () => Promise<void>): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < TIMED_RUNS; run++) {
    const started = performance.now();
    await rehearse();
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

/** Times a usual step on both backends, and keeps the quicker. A GPU that fails loses. */
export async function openQuicker(open: (backend: Backend) => Promise<Processor>): Promise<Processor> {
  const gpu = await open('webgpu').catch(() => undefined);
  if (gpu && !gpu.rehearse) return gpu;
  const gpuTime = gpu ? await bestTime(gpu.rehearse!).catch(() => Infinity) : Infinity;
  const cpu = await open('wasm');
  if (!gpu) return cpu;
  const [winner, loser] = gpuTime < (await bestTime(cpu.rehearse!)) ? [gpu, cpu] : [cpu, gpu];
  await loser.close();
  return winner;
}
