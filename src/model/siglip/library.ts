import type { InferenceSession } from 'onnxruntime-web';
import type { Runtime } from '../network.js';

export interface LibraryTensor {
  data: Float32Array;
}

export interface LibraryModel {
  forward(inputs: Record<string, LibraryTensor>): Promise<Record<string, LibraryTensor>>;
  dispose(): Promise<unknown>;
}

type ModelClass = new (config: object, sessions: { model: InferenceSession }, configs: object) => LibraryModel;

/** The parts of @huggingface/transformers that we use. Its own types would make an optional peer a needed one. */
export interface Library {
  SiglipVisionModel: ModelClass;
  SiglipTextModel: ModelClass;
  SiglipTokenizer: new (tokenizer: object, config: object) => { encode(text: string): number[]; pad_token_id: number };
  Tensor: new (type: 'float32' | 'int32', data: Float32Array | Int32Array, dims: number[]) => LibraryTensor;
}

const RUNTIME_HOOK = Symbol.for('onnxruntime');
let lastImport: Promise<unknown> = Promise.resolve();

/**
 * Imports the library's self-contained build, on our runtime instead of a second one. The library reads the hook once,
 * as it loads. It gets no `env`, or it would point the runtime at a CDN.
 */
export function importLibrary(url: string, { InferenceSession, Tensor }: Runtime): Promise<Library> {
  const scope = globalThis as Record<symbol, unknown>;
  const importing = lastImport.then(async () => {
    const earlier = scope[RUNTIME_HOOK];
    scope[RUNTIME_HOOK] = { InferenceSession, Tensor };
    try {
      return (await import(/* @vite-ignore */ /* webpackIgnore: true */ /* turbopackIgnore: true */ url)) as Library;
    } finally {
      if (earlier) scope[RUNTIME_HOOK] = earlier;
      else delete scope[RUNTIME_HOOK];
    }
  });
  lastImport = importing.catch(() => undefined);
  return importing;
}
