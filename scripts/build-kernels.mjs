// Compiles kernels/ to WebAssembly, as a string: it then needs no file, no fetch and no bundler's help.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const OUT = 'src/core/simd/kernels.generated.ts';
// Warning 112 is about vectors in a function that JavaScript calls, and the compiler gives it for inner ones too.
const OPTIONS = '-O3 --enable simd --runtime stub --noAssert --disableWarning 112';

const sources = [...readdirSync('kernels').map((name) => `kernels/${name}`), 'scripts/build-kernels.mjs'];
const hash = sources.reduce((all, path) => all.update(readFileSync(path)), createHash('sha256')).digest('hex');

// The compiler takes seconds to start, and every command's set-up comes through here.
if (!existsSync(OUT) || !readFileSync(OUT, 'utf8').includes(hash)) {
  const { main } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  // V8 does not inline, and a call spills every vector register.
  binaryen.setAlwaysInlineMaxSize(160);
  let binary;
  const { error } = await main(['kernels/index.ts', '--outFile', 'kernels.wasm', ...OPTIONS.split(' ')], {
    stderr: process.stderr,
    writeFile: (_, bytes) => void (binary = Buffer.from(bytes)),
  });
  if (error) throw error;
  writeFileSync(
    OUT,
    `// Made by scripts/build-kernels.mjs, from sources with the hash ${hash}.
export const KERNELS_MODULE: string = '${binary.toString('base64')}';
`,
  );
}
