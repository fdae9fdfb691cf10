import { program } from 'commander';
import sharp from 'sharp';
import { startProgress } from '../../src/cli/progress.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { prepareTowers } from '../../src/node/siglip/pull.js';
import { checkpointIn } from './checkpoint.js';
import { writeFeatureFile } from './feature-file.js';
import { openNativeTowers } from './native.js';

const options = program
  .description("Writes SigLIP's features of labelled steps. Features are cached, so it resumes.")
  .argument('<steps>', 'a step file')
  .requiredOption('--beside <index>', 'what lab/prepare wrote for the same file, without --augment')
  .option('--checkpoint <folder>', "another SigLIP's files, such as those of google/siglip-so400m-patch14-384")
  .option('--with-inputs', "also store the towers' inputs, which LoRA needs")
  .parse()
  .opts<{ beside: string; checkpoint?: string; withInputs?: boolean }>();

sharp.concurrency(1);
const steps = await readLabelledSteps(program.args);
const checkpoint = await checkpointIn(options.checkpoint);
const towers = await openNativeTowers(checkpoint, await prepareTowers(checkpoint, { from: options.checkpoint }));
const path = options.beside.replace(/(\.json)?$/, '.siglip.safetensors');
const progress = startProgress('Encoding', steps.length);
await writeFeatureFile(path, { towers, checkpoint, steps, withInputs: options.withInputs, onStep: progress.advance });
progress.clear();
await towers.close();
console.log(`${path}: ${steps.length} steps`);
