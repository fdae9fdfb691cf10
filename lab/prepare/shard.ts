import { createHash } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ModelInput } from '../../src/core/features/model-input.js';
import { VIEW_SIZE } from '../../src/core/features/views.js';
import type { LabelledStep } from '../../src/node/labelled-steps.js';
import type { InputMaker } from './native-model.js';
import type { Targets } from './targets.js';

export interface Example extends Targets {
  input: ModelInput;
  /** The label's place in `OUTCOMES`. */
  outcome: number;
  /** NaN where it is not known. */
  progress: number;
}

export interface ListedShard {
  /** From the index's folder. */
  file: string;
  /** One for each example. */
  ids: string[];
}

interface Entry {
  dtype: 'U8' | 'I32' | 'F32';
  shape: number[];
  bytes: Uint8Array;
}

const joined = (arrays: (Uint8Array | Int32Array | Float32Array)[]): Buffer =>
  Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength)));
const floats = (values: number[], shape: number[]): Entry => ({
  dtype: 'F32',
  shape,
  bytes: new Uint8Array(Float32Array.from(values).buffer),
});
const integers = (values: number[]): Entry => ({
  dtype: 'I32',
  shape: [values.length],
  bytes: joined([Int32Array.from(values)]),
});
const table = (rows: number[][]): Entry => floats(rows.flat(), [rows.length, rows[0].length]);
const oneRowEach = (rows: number[][]): Entry => floats(rows.flat(), [rows.length, 1, rows[0].length]);

/** Named by all that goes into the shard, so that one which exists can be kept. */
export function shardFile({ recipe }: InputMaker, settings: unknown[], steps: LabelledStep[]): string {
  const sources = steps.map(({ fields, before, after }) => [fields, before.path, after.path]);
  const everything = JSON.stringify([recipe, ...settings, sources]);
  return `shards/${createHash('sha1').update(everything).digest('hex')}.safetensors`;
}

/** Writes a safetensors file in which the steps' views and lines follow one another; `training/data.py` reads it. */
export async function writeShard(path: string, examples: Example[]): Promise<void> {
  const each = <Key extends keyof ModelInput>(key: Key): ModelInput[Key][] => examples.map(({ input }) => input[key]);
  const views = each('views').flat().length;
  const texts = (part: 'lines' | 'intent', ...rows: number[]): Entry => {
    const { width, [part]: sample } = examples[0].input.texts;
    const bytes = joined(each('texts').map((all) => all[part]));
    return { dtype: sample instanceof Int32Array ? 'I32' : 'F32', shape: [...rows, width], bytes };
  };
  const entries: Record<string, Entry> = {
    views: integers(each('views').map(({ length }) => length)),
    lines: integers(each('lines').map(({ length }) => length)),
    outcome: integers(examples.map(({ outcome }) => outcome)),
    progress: floats(
      examples.map(({ progress }) => progress),
      [examples.length],
    ),
    on_effect: floats(
      examples.flatMap(({ onEffect }) => onEffect),
      [views],
    ),
    view_signs: table(examples.flatMap(({ viewSigns }) => viewSigns)),
    line_signs: table(examples.flatMap(({ lineSigns }) => lineSigns)),
    view_numbers: table(each('viewNumbers').flat()),
    line_numbers: table(each('lineNumbers').flat()),
    action_numbers: oneRowEach(each('actionNumbers')),
    summary_numbers: oneRowEach(each('summaryNumbers')),
    line_texts: texts('lines', each('lines').flat().length),
    intent_texts: texts('intent', examples.length, 3),
    before: { dtype: 'U8', shape: [views, 3, VIEW_SIZE, VIEW_SIZE], bytes: joined(each('before')) },
    after: { dtype: 'U8', shape: [views, 3, VIEW_SIZE, VIEW_SIZE], bytes: joined(each('after')) },
  };
  let offset = 0;
  const described = Object.entries(entries).map(([name, { dtype, shape, bytes }]) => [
    name,
    { dtype, shape, data_offsets: [offset, (offset += bytes.length)] },
  ]);
  const json = JSON.stringify(Object.fromEntries(described));
  const header = Buffer.from(json.padEnd(Math.ceil(json.length / 8) * 8));
  const length = new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(
    `${path}.partial`,
    Buffer.concat([length, header, ...Object.values(entries).map(({ bytes }) => bytes)]),
  );
  await rename(`${path}.partial`, path);
}

export async function writeIndex(path: string, { recipe }: InputMaker, shards: ListedShard[]): Promise<void> {
  await writeFile(path, JSON.stringify({ ...recipe, shards }));
}
