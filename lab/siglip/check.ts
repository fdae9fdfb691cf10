import { stat } from 'node:fs/promises';
import { program } from 'commander';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { modelFiles } from '../../src/node/model-files.js';
import { modelFolder } from '../../src/node/model-folder.js';
import { largestGap } from '../figures/backends.js';
import { cosinesToPyTorch, scoreOn } from './agreement.js';

const options = program
  .description('Checks the pulled SigLIP model at full size. WebGPU needs `npm run build` first. Exits 1 past a limit.')
  .argument('[steps]', 'a labelled step file, with clicks on figures', '.cache/icons/heads/steps.jsonl')
  .option('--model <folder>', 'the model', 'siglip')
  .option('--count <steps>', 'how many steps to use', Number, 3)
  .option('--webgpu <steps>', 'how many of them to score on WebGPU too: minutes each without a GPU', Number, 1)
  .option('--checkpoint <folder>', "the checkpoint's files, to compare the features with PyTorch's")
  .parse()
  .opts<{ model: string; count: number; webgpu: number; checkpoint?: string }>();

function report(name: string, value: number, isWithin: boolean): void {
  console.log(`${name}: ${Number(value.toPrecision(5))}${isWithin ? '' : '  PAST THE LIMIT'}`);
  if (!isWithin) process.exitCode = 1;
}

const labelled = await readLabelledSteps(program.processedArgs as string[]);
const steps = labelled.filter(({ tags }) => !tags || tags.includes('right')).slice(0, options.count);
let bytes = 0;
for (const path of (await modelFiles(modelFolder(options.model))).values()) bytes += (await stat(path)).size;
report('Folder, MB', bytes / 1e6, bytes <= 250e6);

const wasm = await scoreOn('wasm', options.model, steps);
const peak = process.resourceUsage().maxRSS * 1024;
report('Peak memory on WASM, MB', peak / 1e6, peak < 1.5e9);
console.log(`Seconds a step on WASM: ${wasm.map(({ milliseconds }) => (milliseconds / 1000).toFixed(1)).join(', ')}`);

if (options.checkpoint) {
  for (const [name, cosine] of Object.entries(await cosinesToPyTorch(options.checkpoint, steps))) {
    // A difference of two near features magnifies their rounding, so it is shown and not held to the limit.
    report(`Least cosine to PyTorch, ${name}`, cosine, cosine >= 0.99 || name === 'differences');
  }
}
if (options.webgpu > 0) {
  const webgpu = await scoreOn('webgpu', options.model, steps.slice(0, options.webgpu));
  const [onGpu, onCpu] = [webgpu, wasm].map((scores) => scores.map(({ success }) => success));
  const gap = largestGap(onGpu, onCpu);
  report('Largest gap in success, WebGPU and WASM', gap, gap <= 0.02);
}
