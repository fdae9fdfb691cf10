// Bundles the browser entry and its workers for a page with no bundler, where a package's name cannot be imported.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = 'dist/standalone';

/** The runtime's scripts must match its binaries, so both come from its own package, served beside this one. */
const runtimeBeside = {
  name: 'runtime-beside',
  setup({ onResolve }) {
    onResolve({ filter: /^onnxruntime-web\// }, ({ path }) => ({
      path: `../../../onnxruntime-web/dist/ort.${path.split('/')[1]}.bundle.min.mjs`,
      external: true,
    }));
  },
};

/** The sources name the workers and the model from src/browser/. */
const movedUrls = {
  name: 'moved-urls',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]src[\\/]browser[\\/][\w-]+\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8')
        .replaceAll("new URL('../../workers/", "new URL('./")
        .replaceAll("new URL('../../public/", "new URL('../public/"),
    }));
  },
};

/** A package without a licence file names its licence, and has its notices at the top of its sources. */
function licenceIn(folder, sources) {
  const file = readdirSync(folder).find((name) => name.startsWith('LICENSE'));
  if (file) return readFileSync(folder + file, 'utf8');
  const notices = sources
    .filter((path) => path.startsWith(folder))
    .flatMap((path) => /^\/\/ Copyright.*\n(?:\/\/.*\n)*/.exec(readFileSync(path, 'utf8')) ?? []);
  return [JSON.parse(readFileSync(`${folder}package.json`, 'utf8')).license, ...new Set(notices)].join('\n\n');
}

export async function buildStandalone() {
  const { metafile } = await build({
    entryPoints: {
      viscritic: 'src/browser/index.ts',
      'critic.worker': 'workers/critic.worker.ts',
      'frames.worker': 'workers/frames.worker.ts',
    },
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
    plugins: [runtimeBeside, movedUrls],
  });
  const sources = Object.keys(metafile.inputs);
  const bundled = sources.flatMap((path) => /.*node_modules\/(?:@.+?\/)?.+?\//.exec(path) ?? []);
  const licences = [...new Set(bundled)].map(
    (folder) => `${folder.split('node_modules/').at(-1).slice(0, -1)}\n\n${licenceIn(folder, sources)}`,
  );
  writeFileSync(`${outdir}/LICENSES.txt`, licences.join('\n\n'));
}
