import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { BuildInput } from '../../src/core/features/model-input.js';
import type { Align } from '../../src/core/pixels/pair.js';
import type { Reader } from '../../src/core/reading/reader.js';
import { readFolder } from '../../src/model/folder.js';
import { encoderOf } from '../../src/model/graphs.js';
import { alignerFor, builderFor, openReader } from '../../src/model/inputs.js';
import { filesOf, type Roles } from '../../src/model/manifest.js';
import { openNetwork, type Network, type Runtime } from '../../src/model/network.js';
import { readModelFile } from '../../src/node/model-folder.js';
import { remembering } from './remembering.js';

/** The parts of a model that make its pixels graph's input. */
export interface InputMaker {
  reader: Reader;
  align: Align;
  build: BuildInput;
  /** The same for two folders exactly if they make the same input. */
  recipe: { input: number; schema?: string; hashes: string[] };
}

const PARTS: (keyof Roles)[] = ['reader', 'glyphs', 'text'];

const create = (graph: Uint8Array) => InferenceSession.create(graph, { intraOpNumThreads: 1 });
const runtime = { Tensor, InferenceSession: { create } } as unknown as Runtime;
/** The native runtime is several times faster than WASM. */
export const openNatively = (graph: Uint8Array): Promise<Network> => openNetwork(runtime, 'wasm', graph);

export async function openInputMaker(path: string): Promise<InputMaker> {
  const folder = await readFolder((file) => readModelFile(path, file), { roles: PARTS });
  const { manifest } = folder;
  const hashes = filesOf(manifest, PARTS).map((name) => manifest.files[name].sha256);
  return {
    reader: remembering(await openReader(folder, openNatively)),
    align: alignerFor(manifest),
    build: builderFor(manifest)(encoderOf(folder)),
    recipe: { input: manifest.input, schema: manifest.schema, hashes },
  };
}
