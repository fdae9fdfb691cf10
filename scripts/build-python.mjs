// Builds what the Python package carries: node scripts/build-python.mjs FOLDER. Its build hook runs this.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import './build-probe.mjs';

const [folder] = process.argv.slice(2);
const copy = (path, filter) => cpSync(path, join(folder, path), { recursive: true, dereference: true, filter });

/** These find files of their own at run time, so they are copied and not bundled. */
const WHOLE = ['sharp', 'playwright-core', 'ws'];
/** Of the runtime's 140 MB, Node loads only these. */
const RUNTIME = [
  'package.json',
  'dist/ort.node.min.mjs',
  'dist/ort-wasm-simd-threaded.mjs',
  'dist/ort-wasm-simd-threaded.wasm',
];

function copyPackage(path) {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(path, 'package.json'), 'utf8'));
  copy(path, (file) => !file.endsWith('.d.ts'));
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    // Of sharp's binaries, only this platform's are installed.
    const isShared = !existsSync(join(path, 'node_modules', name)) && existsSync(join('node_modules', name));
    if (isShared) copyPackage(join('node_modules', name));
  }
}

// As deep as the sources in src/node/, which name the model by a relative address.
const { metafile } = await build({
  entryPoints: { main: 'src/agents/pipe/main.ts', 'socket-thread': 'src/agents/cdp/socket-thread.ts' },
  outdir: join(folder, 'src/node'),
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  metafile: true,
  external: [...WHOLE, 'onnxruntime-web', '@huggingface/transformers'],
});
const bundled = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@.+?\/)?.+?\//.exec(path) ?? []);
for (const path of new Set(bundled)) {
  for (const name of readdirSync(path).filter((file) => /^licen[cs]e/i.test(file))) copy(path + name);
}
copy('node_modules/dom-accessibility-api/LICENSE.md');
for (const name of [...WHOLE, 'onnxruntime-common']) copyPackage(join('node_modules', name));
for (const file of RUNTIME) copy(join('node_modules/onnxruntime-web', file));
copy('public/models', (path) => basename(path) !== 'siglip' && !path.endsWith('.safetensors'));
copy('LICENSE');
writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
