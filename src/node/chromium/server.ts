import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { basename, dirname, extname, join, sep } from 'node:path';
import { CriticError } from '../../core/errors.js';
import { modelFiles } from '../model-files.js';
import { modelFolder } from '../model-folder.js';

export interface PackageServer {
  origin: string;
  close(): void;
}

export const MODEL_PATH = '/model/';
/** Where the built worker looks for the judge that an older model borrows. */
const SHIPPED_PATH = '/package/public/models/';

const CONTENT_TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

const require = createRequire(import.meta.url);

/** Import maps do not reach workers, so the server puts these paths in place of the package names. */
const LIBRARIES = {
  '@bufbuild/protobuf': '/protobuf/index.js',
  '@bufbuild/protobuf/codegenv2': '/protobuf/codegenv2/index.js',
  '@huggingface/tokenizers': '/libraries/tokenizers.mjs',
  '@noble/hashes/sha2.js': '/libraries/sha2.js',
  '@noble/hashes/utils.js': '/libraries/utils.js',
  comlink: '/libraries/comlink.mjs',
  'onnx-buf': '/package/onnx_pb.js',
  'onnxruntime-web/webgpu': '/libraries/ort.webgpu.bundle.min.mjs',
};

async function libraryFiles(): Promise<string[]> {
  const hashes = dirname(require.resolve('@noble/hashes/sha2.js'));
  const hashScripts = (await readdir(hashes)).filter((name) => name.endsWith('.js')).map((name) => join(hashes, name));
  const binary = require.resolve('onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm');
  const script = join(dirname(binary), basename(LIBRARIES['onnxruntime-web/webgpu']));
  const tokenizers = join(dirname(require.resolve('@huggingface/tokenizers')), 'tokenizers.mjs');
  return [binary, script, tokenizers, require.resolve('comlink/dist/esm/comlink.mjs'), ...hashScripts];
}

const scriptsIn = (folder: string, names: string[], path: string): [string, string][] =>
  names.filter((name) => name.endsWith('.js')).map((name) => [path + name.replaceAll(sep, '/'), join(folder, name)]);

/** Every path that the server answers, and its file. No path is ever built from a request. */
async function listFiles(folder: string): Promise<Map<string, string>> {
  const built = join(dirname(require.resolve('viscritic/package.json')), 'dist');
  const names = await readdir(built, { recursive: true }).catch((cause: unknown) => {
    throw new CriticError('no-backend', 'WebGPU runs the built worker. Build it first: npm run build', { cause });
  });
  const protobuf = join(dirname(require.resolve('@bufbuild/protobuf')), '../esm');
  return new Map([
    ...scriptsIn(built, names, '/package/'),
    ...scriptsIn(protobuf, await readdir(protobuf, { recursive: true }), '/protobuf/'),
    // It names a package in turn, so it is served where those are replaced.
    [LIBRARIES['onnx-buf'], require.resolve('onnx-buf')],
    ...(await libraryFiles()).map((file) => [`/libraries/${basename(file)}`, file] as const),
    ...[...(await modelFiles(folder))].map(([name, file]) => [MODEL_PATH + name, file] as const),
    ...[...(await modelFiles(modelFolder()))].map(([name, file]) => [SHIPPED_PATH + name, file] as const),
  ]);
}

function linkLibraries(script: string): string {
  return Object.entries(LIBRARIES).reduce(
    (text, [name, path]) => text.replace(new RegExp(`['"]${name}['"]`, 'g'), `'${path}'`),
    script,
  );
}

/** Serves the built package, its runtime and one model on a free loopback port, with a blank page at the root. */
export async function servePackage(folder: string): Promise<PackageServer> {
  const files = await listFiles(folder);
  const server = createServer(({ url = '' }, response) => {
    if (url === '/') return void response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>');
    const file = files.get(url.split('?')[0]);
    if (!file) return void response.writeHead(404).end();
    readFile(file).then(
      (bytes) => {
        response.writeHead(200, { 'content-type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream' });
        response.end(url.startsWith('/package/') && extname(file) === '.js' ? linkLibraries(bytes.toString()) : bytes);
      },
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
