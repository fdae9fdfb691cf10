import { beforeAll, test } from 'vitest';
import { TARBALL } from './support/pack.js';
import { projectWithTools, tool } from './support/project.js';
import { run } from './support/run.js';

let folder;
beforeAll(async () => void (folder = await projectWithTools()));
const runTool = (name, ...args) => run(folder, tool(folder, name), ...args);

// Each has only its own platform's types, and checks the package's declarations too.
test.each([
  ['bundler', '--module esnext --lib es2022,dom --typeRoots none'],
  ['nodenext', '--module nodenext --lib es2022 --types node'],
])('TypeScript, %s resolution', async (resolution, flags) => {
  const common = `--noEmit --strict --skipDefaultLibCheck --target es2022 --moduleResolution ${resolution}`;
  await runTool('tsc', `types/${resolution}.ts`, ...`${common} ${flags}`.split(' '));
});

test('publint', () => runTool('publint', 'run', TARBALL, '--strict'));

test('Are The Types Wrong', () => runTool('attw', TARBALL, '--profile', 'esm-only', '--no-definitely-typed'));
