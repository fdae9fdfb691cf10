// Makes a fresh clone ready: the packages, the kernels, the probe, the report's viewer and, with --chromium, a browser if there is none.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: 'inherit' });
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm install --include=dev --ignore-scripts --no-audit --no-fund');
}
await import('./build-kernels.mjs');
await import('./build-probe.mjs');
await import('./build-viewer.mjs');

if (process.argv.includes('--chromium')) {
  const { tsImport } = await import('tsx/esm/api');
  const { findChromium } = await tsImport('../src/node/launch-chromium.ts', import.meta.url);
  const { chromium } = await import('playwright-core');
  if (!findChromium() && !existsSync(chromium.executablePath())) run('npx playwright-core install --no-shell chromium');
}
