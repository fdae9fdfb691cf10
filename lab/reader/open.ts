import { readFileSync } from 'node:fs';
import * as runtime from 'onnxruntime-web';
import type { ReadCrops } from '../../src/core/reading/reader.js';
import { openNetwork } from '../../src/model/network.js';
import { readWith } from '../../src/model/reader.js';

/** The reader in a folder, on one WASM thread as users run it. */
export async function openReader(folder: string): Promise<ReadCrops> {
  runtime.env.wasm.numThreads = 1;
  const bytesOf = (file: string): Uint8Array => readFileSync(`${folder}/${file}`);
  return readWith({
    lines: await openNetwork(runtime, 'wasm', bytesOf('reader.onnx')),
    glyphs: await openNetwork(runtime, 'wasm', bytesOf('glyphs.onnx')),
    table: bytesOf('glyphs.json'),
  });
}
