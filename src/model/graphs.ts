import type { Language } from '../core/features/meanings.js';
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

/** A folder's text encoder, which is compiled on the first call of `encode`. */
export function languageOf({ manifest, files }: Folder, open: OpenGraph): Language {
  const fileOf = (part: 'graph' | 'tokenizer' | 'tokens'): Uint8Array => files.get(rolesOf(manifest).text![part])!;
  const encoder = lazily(async () =>
    createTextEncoder({
      network: await open(fileOf('graph')),
      tokenizer: fileOf('tokenizer'),
      tokens: fileOf('tokens'),
    }),
  );
  return { encode: async (texts) => (await encoder())(texts) };
}
