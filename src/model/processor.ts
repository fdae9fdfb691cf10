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
import { joined } from './pixels/rows.js';
import { tracedFeeds } from './pixels/traced.js';

export interface Processor {
  backend: Backend;
  /** `more` is for a graph that reads SigLIP's features itself. */
  pixels(tables: Tables, more?: Feeds): Promise<Float32Array>;
  text?: TextPass;
  /** Gives both networks' answers for a made-up step of the usual size. A traced graph has no such thing. */
  rehearse?(): Promise<Float32Array>;
  close(): Promise<void>;
}

/** The name that training/fused/pixels.py gives its graph. */
const FUSED = 'pixels';
const USUAL = { views: 10, lines: 14, textLengths: [12, 8, 10, 7, 6] };
const TIMED_RUNS = 3;
const MOST_GAP = 0.02;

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
    async function rehearse(): Promise<Float32Array> {
      const tokens = USUAL.textLengths.reduce((sum, length) => sum + length);
      const vectors = new Float32Array(tokens * TOKEN_WIDTH).map((_, i) => ((i % 23) - 11) / 100);
      return joined(
        (await text?.(vectors, USUAL.textLengths)) ?? [],
        await pixels(blankTables(USUAL.views, USUAL.lines)),
      );
    }
    return { backend, pixels, text, rehearse, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function tryOut({ rehearse }: Processor): Promise<{ time: number; answers: Float32Array }> {
  const best = { time: Infinity, answers: new Float32Array() as Float32Array };
  for (let run = 0; run < TIMED_RUNS; run++) {
    const started = performance.now();
    best.answers = await rehearse!();
    best.time = Math.min(best.time, performance.now() - started);
  }
  return best;
}

/** Times a usual step on both backends, and keeps the quicker. A GPU that fails, or that answers otherwise, loses. */
export async function openQuicker(open: (backend: Backend) => Promise<Processor>): Promise<Processor> {
  const gpu = await open('webgpu').catch(() => undefined);
  if (gpu && !gpu.rehearse) return gpu;
  const onGpu = gpu && (await tryOut(gpu).catch(() => undefined));
  const cpu = await open('wasm');
  if (!gpu) return cpu;
  const { time, answers } = await tryOut(cpu);
  const gpuWins =
    onGpu && onGpu.time < time && answers.every((value, i) => Math.abs(value - onGpu.answers[i]) < MOST_GAP);
  await (gpuWins ? cpu : gpu).close();
  return gpuWins ? gpu : cpu;
}
