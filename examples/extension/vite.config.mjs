// npx vite build examples/extension, then load examples/extension/dist as an unpacked extension.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  build: { rolldownOptions: { input: fileURLToPath(new URL('offscreen.html', import.meta.url)) } },
});
