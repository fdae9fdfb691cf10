// A report is one file, so its viewer is bundled into a string that Node and the demo can both import.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

const folder = 'src/runs/report';
const [{ output }] = await build({
  configFile: false,
  publicDir: false,
  logLevel: 'error',
  build: { write: false, lib: { entry: `${folder}/viewer/main.ts`, formats: ['iife'], name: 'viewer' } },
});
const script = output[0].code;
// The browser hashes an element's text with its line ends made into line feeds.
const read = (name) => readFileSync(`${folder}/viewer/${name}`, 'utf8').replaceAll('\r\n', '\n');
const body = read('body.html');
const style = ['base', 'overview', 'step', 'stage', 'small'].map((name) => read(`styles/${name}.css`)).join('');
const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const policy = `default-src 'none'; img-src data:; script-src ${hash(script)}; style-src ${hash(style)}`;
const html = `<style>${style}</style>\n${body}<script>${script}</script>\n`;

writeFileSync(
  `${folder}/viewer.generated.ts`,
  `// Made by scripts/build-viewer.mjs from viewer/.
export const VIEWER_POLICY: string = ${JSON.stringify(policy)};
export const VIEWER_HTML: string = ${JSON.stringify(html)};
`,
);
