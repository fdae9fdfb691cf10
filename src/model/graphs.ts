import type { Encode } from '../core/text/meaning.js';
import { textOnCpu } from './encoders/text-on-cpu.js';
import type { TextPass } from './encoders/text-pass.js';
import type { Folder } from './folder.js';
import { rolesOf } from './manifest.js';
import type { Network } from './network.js';
import { createTextEncoder } from './text-encoder.js';

export type OpenGraph = (graph: Uint8Array) => Promise<Network>;

/** Runs `make` on first use, and again only if it failed. */
export function lazily<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

/** A folder's text encoder, which runs on the CPU unless it is given a pass. A folder of input 1 has none. */
export function encoderOf({ manifest, files }: Folder, run?: TextPass): Encode {
  const { text } = rolesOf(manifest);
  if (!text) return () => Promise.reject(new Error('This model has no text encoder.'));
  const [graph, tokenizer, tokens] = [text.graph, text.tokenizer, text.tokens].map((name) => files.get(name)!);
  return createTextEncoder({ run: run ?? textOnCpu(graph), tokenizer, tokens });
}
