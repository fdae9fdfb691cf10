// A driver sends the probe into its page as text, so the probe's module is bundled into a string.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: ['src/witness/probe/probe.ts'],
  bundle: true,
  minify: true,
  write: false,
  format: 'iife',
  globalName: 'probe',
  target: 'es2022',
});
const licence = readFileSync('node_modules/dom-accessibility-api/LICENSE.md', 'utf8');

writeFileSync(
  'src/witness/probe.generated.ts',
  `// Made by scripts/build-probe.mjs from probe/. It holds dom-accessibility-api, under this licence:
/*\n${licence}*/
/** Statements that declare \`probe\`, the module's exports. */
export const PROBE_SCRIPT: string = ${JSON.stringify(outputFiles[0].text)};
`,
);
