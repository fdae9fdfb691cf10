import { program } from 'commander';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { prepareTowers } from '../../src/node/siglip/pull.js';
import { checkpointIn } from './checkpoint.js';
import { openNativeTowers } from './native.js';
import { pairsOf, writePairs } from './pairs.js';

const { checkpoint: from, out } = program
  .description('Writes the crops and words that training.siglip.lora adapts a vision tower to.')
  .argument('<steps...>', 'labelled step files')
  .requiredOption('--checkpoint <folder>', "the checkpoint's files")
  .requiredOption('--out <folder>')
  .parse()
  .opts<{ checkpoint: string; out: string }>();

const checkpoint = await checkpointIn(from);
const towers = await openNativeTowers(checkpoint, await prepareTowers(checkpoint, { from }));
await writePairs(out, await pairsOf(await readLabelledSteps(program.args), towers), towers);
