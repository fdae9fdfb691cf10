// Builds dist/ with the layout of the sources, so that a relative URL to the worker or the model holds in both.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildStandalone } from './build-standalone.mjs';
import './build-kernels.mjs';
import './build-probe.mjs';
import './build-viewer.mjs';

rmSync('dist', { recursive: true, force: true });
for (const folder of ['public/models', 'public/bench']) cpSync(folder, `dist/${folder}`, { recursive: true });
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const { status } = spawnSync(process.execPath, [tsc, '-p', 'tsconfig.build.json'], { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);
chmodSync('dist/src/cli/main.js', 0o755);
await buildStandalone();
