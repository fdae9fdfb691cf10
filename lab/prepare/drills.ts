import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { program } from 'commander';
import sharp from 'sharp';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { drawDrill } from '../compose/drills.js';
import { drawListStep } from '../compose/lists.js';
import { Random } from '../support/random.js';
import { augment, chooseAugmentation } from './augment.js';
import { exampleOf } from './example.js';
import { openInputMaker } from './native-model.js';
import { shardFile, writeIndex, writeShard, type Example } from './shard.js';

const DRILLS_ON_FRAME = 4;

const options = program
  .description("Draws small controls on some of the steps' before frames, and turns steps on those into tensors.")
  .argument('<steps...>', 'step files')
  .requiredOption('--out <index>', 'the index to write, with its shard beside it; kept if its inputs are the same')
  .option('--model <folder>', 'the model whose reader and text encoder make the input', 'public/models')
  .option('--count <steps>', 'how many to make', Number, 5000)
  .option('--lists', 'draw tables and cards with the same buttons in each row')
  .parse()
  .opts<{ out: string; model: string; count: number; lists?: boolean }>();

const steps = await readLabelledSteps(program.args);
const maker = await openInputMaker(options.model);
const name = basename(options.out, '.json');
const file = shardFile(maker, [name, options.count, ...(options.lists ? ['lists'] : [])], steps);
const shard = join(dirname(options.out), file);
if ([options.out, shard].every(existsSync) && (await readFile(options.out, 'utf8')).includes(file)) process.exit();

sharp.concurrency(1);
const random = new Random(name);
const examples: Example[] = [];
const ids: string[] = [];
while (examples.length < options.count) {
  const backdrop = random.pick(steps);
  const frame = await augment(await backdrop.before.read(), chooseAugmentation(random));
  for (let i = 0; i < DRILLS_ON_FRAME; i++) {
    const drawn = await (options.lists ? drawListStep : drawDrill)(backdrop, frame, `${name} ${random.int(0, 1e9)}`);
    if (!drawn) continue;
    examples.push(await exampleOf(drawn.step, drawn.before, drawn.after, 1, maker));
    ids.push(`${drawn.step.id} ${drawn.step.tags?.[0]}`);
  }
}
await writeShard(shard, examples);
await writeIndex(options.out, maker, [{ file, ids }]);
console.log(`${options.out}: ${examples.length} examples`);
