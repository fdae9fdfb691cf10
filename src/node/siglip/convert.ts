import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  TOWER_FILES,
  TOWERS_FORMAT,
  TOWERS_INDEX,
  type CheckpointFile,
  type TowersIndex,
} from '../../model/siglip/folder.js';
import { fingerprintOf } from './fingerprint.js';
import { quantizeBlocks, quantizeRows } from './quantize.js';
import { openTensorFile } from './safetensors.js';
import { gridOf, parseConfig, textGraph, visionGraph, type TowerGraph } from './tower-graphs.js';

/** Writes a checkpoint's towers into `folder`, with 8-bit weights. `onWeights` counts the weights that are done. */
export async function convertCheckpoint(
  paths: Record<CheckpointFile, string>,
  id: string,
  folder: string,
  onWeights: (done: number, total: number) => void,
): Promise<void> {
  const { vision, text } = parseConfig(await readFile(paths['config.json'], 'utf8'));
  const towers = { text_model: textGraph(text), vision_model: visionGraph(vision) };
  const total = towers.text_model.weights.length + towers.vision_model.weights.length;
  let done = 0;

  const tensors = await openTensorFile(paths['model.safetensors']);
  async function* fill({ weights }: TowerGraph): AsyncGenerator<Uint8Array> {
    for (const slice of weights) {
      const floats = await tensors.read(slice);
      yield slice.quantized ? quantizeBlocks(floats, slice.columns) : new Uint8Array(floats.buffer);
      onWeights(++done, total);
    }
  }
  try {
    const [name, columns] = ['text_model.embeddings.token_embedding.weight', text.hidden_size];
    const table = quantizeRows(await tensors.read({ name, rows: text.vocab_size, columns }), columns);
    await writeFile(join(folder, 'token_embeddings.bin'), table);
    for (const [tower, graph] of Object.entries(towers)) {
      await writeFile(join(folder, `${tower}.onnx`), graph.graph);
      await writeFile(join(folder, `${tower}.onnx_data`), fill(graph));
    }
  } finally {
    await tensors.close();
  }
  for (const name of ['config.json', 'tokenizer.json', 'tokenizer_config.json'] as const) {
    await copyFile(paths[name], join(folder, name));
  }

  const files = {} as TowersIndex['files'];
  for (const name of TOWER_FILES) files[name] = await fingerprintOf(join(folder, name));
  const index: TowersIndex = {
    format: TOWERS_FORMAT,
    id,
    width: vision.hidden_size,
    patch: vision.patch_size,
    grid: gridOf(vision),
    textLength: text.max_position_embeddings,
    files,
  };
  await writeFile(join(folder, TOWERS_INDEX), `${JSON.stringify(index, null, 2)}\n`);
}
