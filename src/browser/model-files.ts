import { asCriticError } from '../core/errors.js';

/** The shipped folder's files, as absolute URLs, since a worker would resolve relative ones against its own script. */
export function shippedFiles(): Record<string, string> {
  // Bundlers copy only what a literal URL names. Without `no-inline`, Vite turns a small file into a data: URL,
  // which a strict content security policy refuses to fetch.
  return {
    'manifest.json': new URL('../../public/models/manifest.json?no-inline', import.meta.url).href,
    'reader.onnx': new URL('../../public/models/reader.onnx?no-inline', import.meta.url).href,
    'glyphs.onnx': new URL('../../public/models/glyphs.onnx?no-inline', import.meta.url).href,
    'glyphs.json': new URL('../../public/models/glyphs.json?no-inline', import.meta.url).href,
    'critic.onnx': new URL('../../public/models/critic.onnx?no-inline', import.meta.url).href,
    'text.onnx': new URL('../../public/models/text.onnx?no-inline', import.meta.url).href,
    'tokenizer.json': new URL('../../public/models/tokenizer.json?no-inline', import.meta.url).href,
    'tokens.bin': new URL('../../public/models/tokens.bin?no-inline', import.meta.url).href,
    'judge.onnx': new URL('../../public/models/judge.onnx?no-inline', import.meta.url).href,
    'icons.onnx': new URL('../../public/models/icons.onnx?no-inline', import.meta.url).href,
    'icons-head.onnx': new URL('../../public/models/icons-head.onnx?no-inline', import.meta.url).href,
  };
}

export function manifestUrl(folder: string | URL): string {
  try {
    // The caller may itself be a worker, which has no document.
    const base = new URL(folder, globalThis.document?.baseURI ?? location.href);
    base.pathname = base.pathname.replace(/\/?$/, '/');
    return new URL('manifest.json' + base.search, base).href;
  } catch (error) {
    throw asCriticError(error, 'bad-model', `${String(folder)} is not the URL of a model folder`);
  }
}
