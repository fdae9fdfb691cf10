import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Encode, Meaning } from '../../src/core/text/meaning.js';
import { textOnCpu } from '../../src/model/encoders/text-on-cpu.js';
import { createTextEncoder } from '../../src/model/text-encoder.js';

/** The text encoder of a folder. It forgets nothing, since variants share most of their words. */
export function openEncoder(folder: string): Encode {
  const [graph, tokenizer, tokens] = ['text.onnx', 'tokenizer.json', 'tokens.bin'].map((name) =>
    readFileSync(join(folder, name)),
  );
  const encode = createTextEncoder({ run: textOnCpu(graph), tokenizer, tokens });
  const known = new Map<string, Meaning>();
  return async (texts) => {
    const fresh = texts.filter((text) => !known.has(text));
    (await encode(fresh)).forEach((meaning, i) => known.set(fresh[i], meaning));
    return texts.map((text) => known.get(text)!);
  };
}
