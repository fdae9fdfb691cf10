import { defineConfig } from 'vite';

// Only the demo is built by Vite. The package is built by tsc, since library mode would inline the runtime's binaries.
export default defineConfig({
  base: './',
  // The demo reaches the model as a user's app does: through the package's own URLs.
  publicDir: false,
  build: { outDir: 'demo-dist' },
  // Vite's scan does not enter workers, and would reload the page when it met these later.
  optimizeDeps: {
    entries: ['index.html'],
    include: ['@noble/hashes/sha2.js', '@noble/hashes/utils.js', 'onnxruntime-web/wasm', 'onnxruntime-web/webgpu'],
  },
});
