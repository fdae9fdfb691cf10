import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Encode, Meaning } from '../../src/core/text/meaning.js';
import { createTextEncoder } from '../../src/model/text-encoder.js';
import { openNatively } from '../prepare/native-model.js';

/** The text encoder of a folder on the native runtime. It forgets nothing, since variants share most of their words. */
export async function openEncoder(folder: string): Promise<Encode> {
  const [graph, tokenizer, tokens] = ['text.onnx', 'tokenizer.json', 'tokens.bin'].map((name) =>
    readFileSync(join(folder, name)),
  );
  const encode = createTextEncoder({ network: await openNatively(graph), tokenizer, tokens });
  const known = new Map<string, Meaning>();
  return async (texts) => {
    const fresh = texts.filter((text) => !known.has(text));
    (await encode(fresh)).forEach((meaning, i) => known.set(fresh[i], meaning));
    return texts.map((text) => known.get(text)!);
  };
}
