import { asCriticError } from '../core/errors.js';
import type { ModelFile } from '../model/engine.js';

/** Absolute URLs, since a worker would resolve relative ones against its own script. */
export function modelFiles(folder?: string | URL): Record<ModelFile, string> {
  if (folder === undefined) {
    // Bundlers copy only what a literal URL names. Without `no-inline`, Vite turns a small file into a data: URL,
    // which a strict content security policy refuses to fetch.
    return {
      'manifest.json': new URL('../../public/models/manifest.json?no-inline', import.meta.url).href,
      'critic.onnx': new URL('../../public/models/critic.onnx?no-inline', import.meta.url).href,
      'reader.onnx': new URL('../../public/models/reader.onnx?no-inline', import.meta.url).href,
    };
  }
  try {
    // The caller may itself be a worker, which has no document.
    const base = new URL(folder, globalThis.document?.baseURI ?? location.href);
    base.pathname = base.pathname.replace(/\/?$/, '/');
    const inFolder = (file: ModelFile): string => new URL(file + base.search, base).href;
    return {
      'manifest.json': inFolder('manifest.json'),
      'critic.onnx': inFolder('critic.onnx'),
      'reader.onnx': inFolder('reader.onnx'),
    };
  } catch (error) {
    throw asCriticError(error, 'bad-model', `${String(folder)} is not the URL of a model folder`);
  }
}
