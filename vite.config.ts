import { readFile } from 'node:fs/promises';
import { defineConfig, type Plugin } from 'vite';
import { modelFiles } from './src/node/model-files.js';
import { modelFolder } from './src/node/model-folder.js';

/** Serves what `viscritic pull siglip` has cached, so that the demo's switch works with no copy in the checkout. */
const pulledSiglip: Plugin = {
  name: 'pulled-siglip',
  configureServer({ middlewares }) {
    middlewares.use('/siglip', ({ url = '' }, response) => {
      const type = url.endsWith('.js') ? 'text/javascript' : 'application/octet-stream';
      modelFiles(modelFolder('siglip'))
        .then((files) => readFile(files.get(url.slice(1)) ?? ''))
        .then(
          (bytes) => response.writeHead(200, { 'content-type': type }).end(bytes),
          () => response.writeHead(404).end(),
        );
    });
  },
};

const PAGES = ['index.html', 'src/demo/shop/shop.html'];

// Only the demo is built by Vite. The package is built by tsc, since library mode would inline the runtime's binaries.
export default defineConfig({
  base: './',
  plugins: [pulledSiglip],
  // The demo reaches the model as a user's app does: through the package's own URLs.
  publicDir: false,
  // Recordings and installed apps are many thousands of files, which the watcher would walk at every start.
  server: { watch: { ignored: ['**/.cache/**'] } },
  build: { outDir: 'demo-dist', rolldownOptions: { input: PAGES } },
  // Vite's scan does not enter workers, and would reload the page when it met these later.
  optimizeDeps: {
    entries: PAGES,
    include: [
      '@huggingface/tokenizers',
      '@noble/hashes/sha2.js',
      '@noble/hashes/utils.js',
      'onnxruntime-web/wasm',
      'onnxruntime-web/webgpu',
      'pixelmatch',
      'ssim.js',
    ],
  },
});
