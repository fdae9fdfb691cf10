import { program } from 'commander';
import { largestGap, scoreOnEveryBackend } from './backends.js';

const [file] = program
  .description('Prints how far PyTorch, WASM and WebGPU disagree on "success". Needs `npm run build` first.')
  .argument('<steps>', 'a labelled step file')
  .parse().args;

const { pytorch, wasm, webgpu } = await scoreOnEveryBackend(file);
console.log(`Largest gap over ${wasm.length} steps`);
console.log(`PyTorch and WASM:   ${largestGap(pytorch, wasm).toFixed(5)}`);
console.log(`PyTorch and WebGPU: ${largestGap(pytorch, webgpu).toFixed(5)}`);
console.log(`WASM and WebGPU:    ${largestGap(wasm, webgpu).toFixed(5)}`);
