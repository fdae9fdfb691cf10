// Owns the runtime and the GPU. The page sends one call at a time, and replaces this worker when it breaks.
import { expose } from 'comlink';
import { decode } from '../src/browser/worker/decode.js';
import { besideManifest } from '../src/browser/worker/download.js';
import { withKeptRuntime } from '../src/browser/worker/kept-runtime.js';
import { replyTo, type CriticWorker, type LoadRequest, type Notice } from '../src/browser/worker/protocol.js';
import { openServedTowers } from '../src/browser/worker/served-towers.js';
import { downloadOnce } from '../src/browser/worker/store.js';
import { avoidSmallSubgroups } from '../src/browser/worker/subgroups.js';
import { CriticError } from '../src/core/errors.js';
import { compileKernels } from '../src/core/simd/kernels.js';
import type { Backend } from '../src/core/types.js';
import { createEngine, type Engine } from '../src/model/engine.js';
import type { ReadFile } from '../src/model/folder.js';

let engine: Engine;

function notify(notice: Notice): void {
  self.postMessage(notice);
}

/** 'auto' is left where the engine has to time both. */
async function narrowDown(wanted: Backend | 'auto'): Promise<Backend | 'auto'> {
  if (wanted === 'wasm') return 'wasm';
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  // An adapter in software is many times slower than WASM.
  if (wanted === 'auto') return adapter && !adapter.info.isFallbackAdapter ? 'auto' : 'wasm';
  if (!adapter) throw new CriticError('no-backend', "This browser offers no WebGPU adapter. Use 'auto' or 'wasm'.");
  return 'webgpu';
}

async function load(request: LoadRequest): Promise<Backend> {
  const { shipped, manifest, backend: wanted, threshold, threads } = request;
  compileKernels();
  const choice = await narrowDown(wanted);
  const backend = choice === 'wasm' ? 'wasm' : 'webgpu';
  if (backend === 'webgpu') avoidSmallSubgroups();
  // Each build fetches only its own binary, and the plain one is half the size.
  const runtime = backend === 'webgpu' ? await import('onnxruntime-web/webgpu') : await import('onnxruntime-web/wasm');
  runtime.env.wasm.numThreads = backend === 'wasm' ? threads : 1;
  const readShipped: ReadFile = (file, onBytes, expected) =>
    downloadOnce({ url: shipped[file], key: file, expected }, (loaded) => {
      notify({ isBusy: true });
      onBytes(loaded);
    });
  const readOwn: ReadFile = (file, onBytes, expected) => {
    const url = besideManifest(manifest!, file);
    return downloadOnce({ url, key: url.split('?')[0], expected }, onBytes);
  };
  engine = await withKeptRuntime(backend, runtime.env.versions.common, () =>
    createEngine({
      runtime,
      backend: choice,
      threshold,
      read: manifest ? readOwn : readShipped,
      readShipped,
      openTowers: (checkpoint, onBytes) => openServedTowers(request, { checkpoint, runtime, backend, onBytes }),
      onProgress: (progress) => notify({ progress }),
    }),
  );
  if (engine.backend === 'webgpu') {
    const device = await runtime.env.webgpu.device;
    void device.lost.then(({ message }: GPUDeviceLostInfo) =>
      notify({ broken: `The GPU device was lost: ${message}` }),
    );
  }
  return engine.backend;
}

const api: CriticWorker = {
  load: (request) => replyTo('Cannot start the critic', () => load(request)),
  score: ({ before, after, ...meant }) =>
    replyTo('The critic failed', async () => {
      const frames = await Promise.all([decode(before, 'The before picture'), decode(after, 'The after picture')]);
      return engine.judge({ before: frames[0], after: frames[1], ...meant });
    }),
  weigh: (step) => replyTo('The critic failed', () => engine.weigh(step)),
};

// The runtime starts its threads from its own script, which a bundler may have merged with this one.
if (self.name.startsWith('em-pthread')) void import('onnxruntime-web/wasm');
else expose(api);
