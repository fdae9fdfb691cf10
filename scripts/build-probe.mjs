// A driver sends the probe and its taps into a page as text, so each module is bundled into a string.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** An expression for an object of the module's `names`. A bundle with exports would lean on the page's `Object`. */
async function expressionOf(module, names) {
  const { outputFiles } = await build({
    stdin: { contents: `import { ${names} } from './${module}'; exported = { ${names} };`, resolveDir: 'src/witness' },
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    target: 'es2022',
  });
  return JSON.stringify(`((exported) => { ${outputFiles[0].text}; return exported; })()`);
}

const licence = readFileSync('node_modules/dom-accessibility-api/LICENSE.md', 'utf8');

writeFileSync(
  'src/witness/probe.generated.ts',
  `// Made by scripts/build-probe.mjs. It holds dom-accessibility-api, under this licence:
/*\n${licence}*/
export const PROBE_MODULE: string = ${await expressionOf('probe/probe.ts', 'startProbe')};
export const MEMORY_MODULE: string = ${await expressionOf('probe/memory.ts', 'noteIdleMotion')};
export const VIEWPORT_MODULE: string = ${await expressionOf('probe/viewport.ts', 'shownSize')};
export const TAPS_MODULE: string = ${await expressionOf('taps.ts', 'installTaps')};
export const SIGNS_MODULE: string = ${await expressionOf('signs.ts', 'listenForSigns')};
`,
);
