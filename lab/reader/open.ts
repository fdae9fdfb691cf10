import { readFileSync } from 'node:fs';
import type { ReadCrops } from '../../src/core/reading/reader.js';
import { readWith } from '../../src/model/reader.js';

/** The reader in a folder, as users run it. */
export function openReader(folder: string): ReadCrops {
  const bytesOf = (file: string): Uint8Array => readFileSync(`${folder}/${file}`);
  return readWith({ lines: bytesOf('reader.onnx'), glyphs: bytesOf('glyphs.onnx'), table: bytesOf('glyphs.json') });
}
