import type { InferenceSession } from 'onnxruntime-web';
import { CriticError, messageOf } from '../../core/errors.js';
import type { Plane } from '../../core/pixels/plane.js';
import type { Backend } from '../../core/types.js';
import type { Feeds, Runtime } from '../network.js';
import {
  brokenTowers,
  matches,
  parseTowersIndex,
  TOWER_FILES,
  TOWERS_INDEX,
  type Checkpoint,
  type Fingerprint,
  type TowerFile,
  type TowerShape,
} from './folder.js';
import type { Library, LibraryModel } from './library.js';
import { pack, toPatches } from './packing.js';

export interface Towers extends TowerShape {
  /** For each picture, the mean of its patch features and then its embedding: twice `width` numbers. */
  encodePictures(pictures: Plane[]): Promise<Float32Array[]>;
  /** Equation 6. */
  encodeTexts(texts: string[]): Promise<Float32Array[]>;
  tokenize(text: string): number[];
  close(): Promise<void>;
}

/** Keeps checked files from one load to the next. */
export interface FileStore {
  get(sha256: string): Promise<Uint8Array | undefined>;
  put(sha256: string, bytes: Uint8Array): Promise<void>;
}

export interface TowersOptions {
  checkpoint: Checkpoint;
  runtime: Runtime;
  /** `cpu` is the provider of onnxruntime's native build. */
  backend: Backend | 'cpu';
  loadLibrary(): Promise<Library>;
  read(file: TowerFile | typeof TOWERS_INDEX, onBytes: (loaded: number) => void): Promise<Uint8Array>;
  store?: FileStore;
  onBytes?: (loaded: number, total: number) => void;
}

/** Running out of memory comes as a bare number or as any of many messages, so every failure gets the same advice. */
export function towerFailure(code: CriticError['code'], verb: 'load' | 'run'): (error: unknown) => never {
  return (cause) => {
    const advice = 'The small model needs no towers: leave out the model option.';
    if (cause instanceof CriticError) throw new CriticError(cause.code, `${cause.message}\n${advice}`, { cause });
    const problem = `SigLIP's towers failed to ${verb}, perhaps for lack of memory (${messageOf(cause)}).`;
    throw new CriticError(code, `${problem} ${advice}`, { cause });
  };
}

/** Opens one tower after the other, so that only one's file is in memory at a time. */
export async function openTowers(options: TowersOptions): Promise<Towers> {
  const { files, ...shape } = parseTowersIndex(await options.read(TOWERS_INDEX, () => undefined), options.checkpoint);
  const { width, patch, grid, textLength } = shape;
  const library = await options.loadLibrary();
  const read = checkedReader(options, files);
  const readJson = async (name: TowerFile): Promise<object> =>
    JSON.parse(new TextDecoder().decode(await read(name))) as object;
  const open = async (name: 'text_model' | 'vision_model'): Promise<{ model: InferenceSession }> => ({
    model: await options.runtime.InferenceSession.create(await read(`${name}.onnx`), {
      executionProviders: [options.backend],
      externalData: [{ path: `${name}.onnx_data`, data: await read(`${name}.onnx_data`) }],
      extra: options.backend === 'webgpu' ? { session: { disable_cpu_ep_fallback: '1' } } : {},
    }),
  });

  const config = await readJson('config.json');
  const tokenizer = new library.SiglipTokenizer(
    await readJson('tokenizer.json'),
    await readJson('tokenizer_config.json'),
  );
  const table = await read('token_embeddings.bin');
  const text = new library.SiglipTextModel(config, await open('text_model'), {});
  const vision = await open('vision_model').then(
    (sessions) => new library.SiglipVisionModel(config, sessions, {}),
    (error: unknown) => text.dispose().then(() => Promise.reject(error)),
  );

  /** SigLIP was trained on padded texts and reads its answer off the last pad. Fewer pads give other embeddings. */
  function tokenize(words: string): number[] {
    const ids = tokenizer.encode(words);
    const kept = [...ids.slice(0, -1).slice(0, textLength - 1), ids.at(-1)!];
    return Array.from({ length: textLength }, (_, i) => kept[i] ?? tokenizer.pad_token_id);
  }

  return {
    width,
    patch,
    grid,
    textLength,
    tokenize,
    encodePictures(pictures) {
      const patches = pictures.map((picture) => toPatches(picture, shape));
      const positions = patches.map((each) => each.positions);
      const dims = [positions.flat().length, 3 * patch * patch];
      const data = new Float32Array(dims[0] * dims[1]);
      patches.reduce((at, { values }) => (data.set(values, at), at + values.length), 0);
      return run(library, vision, { pixel_values: { data, dims }, ...pack(positions, 'mean') });
    },
    encodeTexts(texts) {
      const ids = texts.map(tokenize);
      const positions = ids.map((each) => [...each.keys()]);
      return run(library, text, { inputs_embeds: embed(table, ids.flat(), width), ...pack(positions, 'last') });
    },
    async close() {
      await text.dispose();
      await vision.dispose();
    },
  };
}

function checkedReader(
  { read, store, onBytes }: TowersOptions,
  files: Record<TowerFile, Fingerprint>,
): (name: TowerFile) => Promise<Uint8Array> {
  const total = TOWER_FILES.reduce((sum, name) => sum + files[name].bytes, 0);
  let done = 0;
  return async (name) => {
    const file = files[name];
    let bytes = await store?.get(file.sha256);
    if (!bytes || !(await matches(bytes, file))) {
      bytes = await read(name, (loaded) => onBytes?.(done + Math.min(loaded, file.bytes), total));
      if (!(await matches(bytes, file))) throw brokenTowers(`${name} is cut or altered`);
      await store?.put(file.sha256, bytes);
    }
    onBytes?.((done += file.bytes), total);
    return bytes;
  };
}

/** A row of the table is a scale, then signed bytes. It is read here because no 8-bit lookup runs on both backends. */
function embed(table: Uint8Array, ids: number[], width: number): Feeds[string] {
  const rows = new DataView(table.buffer, table.byteOffset, table.byteLength);
  const data = new Float32Array(ids.length * width);
  ids.forEach((id, token) => {
    const start = id * (4 + width);
    const scale = rows.getFloat32(start, true);
    for (let i = 0; i < width; i++) data[token * width + i] = scale * rows.getInt8(start + 4 + i);
  });
  return { data, dims: [ids.length, width] };
}

async function run({ Tensor }: Library, model: LibraryModel, feeds: Feeds): Promise<Float32Array[]> {
  const inputs = Object.entries(feeds).map(
    ([name, { data, dims }]) =>
      [name, new Tensor(data instanceof Int32Array ? 'int32' : 'float32', data, dims)] as const,
  );
  const outputs = await model.forward(Object.fromEntries(inputs)).catch(towerFailure('critic-failed', 'run'));
  const { data } = outputs.pooler_output;
  const count = feeds.pooling.dims[0];
  const size = data.length / count;
  return Array.from({ length: count }, (_, row) => data.slice(row * size, (row + 1) * size));
}
