import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { program } from 'commander';
import sharp from 'sharp';
import { startProgress } from '../../src/cli/progress.js';
import { messageOf } from '../../src/core/errors.js';
import type { Frame } from '../../src/core/types.js';
import { readLabelledSteps, type LabelledStep } from '../../src/node/labelled-steps.js';
import type { RunPicture } from '../../src/runs/types.js';
import { drawComposite, planComposites, type Composite } from '../compose/composites.js';
import { Random } from '../support/random.js';
import { augment, chooseAugmentation, UNTOUCHED } from './augment.js';
import { exampleOf } from './example.js';
import { openInputMaker } from './native-model.js';
import { shardFile, writeIndex, writeShard, type Example, type ListedShard } from './shard.js';

const MOST_STEPS_IN_SHARD = 200;

const options = program
  .description('Turns labelled step files into tensors for training. Finished shards are kept, so it resumes.')
  .argument('<steps...>', 'step files')
  .requiredOption('--out <index>', 'the index to write, with its shards beside it')
  .option('--model <folder>', 'the model whose reader and text encoder make the input', 'public/models')
  .option('--augment <copies>', 'copies of each step, shrunk, compressed or darkened at random', Number, 0)
  .option('--compose <rate>', 'further steps drawn on the frames of each good one: see lab/compose', Number, 0)
  .option(
    '--part <i/n>',
    'make only this share of the shards and no index, so that several processes can share the work',
  )
  .parse()
  .opts<{ out: string; model: string; augment: number; compose: number; part?: string }>();

const refuse = (error: unknown): never => program.error(messageOf(error), { exitCode: 2 });
const steps = await readLabelledSteps(program.args).catch(refuse);
sharp.concurrency(1);
sharp.cache(false);
const maker = await openInputMaker(options.model).catch(refuse);

/** By episode, so that recording more leaves the old shards valid. */
function intoShards(all: LabelledStep[]): LabelledStep[][] {
  const shards: LabelledStep[][] = [];
  for (const step of all) {
    const last = shards.at(-1);
    if (last && last[0].episode === step.episode && last.length < MOST_STEPS_IN_SHARD) last.push(step);
    else shards.push([step]);
  }
  return shards;
}

/** Rewordings of a step share its frames, so only the first is drawn on. */
const compositesOf = (shard: LabelledStep[], copy: number): Composite[][] =>
  shard.map((step, i) =>
    step.after.path === shard[i - 1]?.after.path ? [] : planComposites(step, options.compose, copy),
  );

async function examplesOf(shard: LabelledStep[], composites: Composite[][], copy: number): Promise<Example[]> {
  const examples: Example[] = [];
  const decoded = new Map<string | undefined, Frame>();
  for (const [index, step] of shard.entries()) {
    // Takes of one move share their before frame, and so its augmentation and its decoding.
    const augmentation = options.augment
      ? chooseAugmentation(new Random(`${copy} ${step.before.name.slice(-20)}`))
      : UNTOUCHED;
    if (step.before.path !== shard[index - 1]?.before.path) decoded.clear();
    const frameOf = async (picture: RunPicture): Promise<Frame> => {
      const frame = decoded.get(picture.path) ?? (await augment(await picture.read(), augmentation));
      if (picture.path) decoded.set(picture.path, frame);
      return frame;
    };
    const given = { step, before: await frameOf(step.before), after: await frameOf(step.after) };
    const { scale } = augmentation;
    examples.push(await exampleOf(step, given.before, given.after, scale, maker));
    for (const composite of composites[index]) {
      const drawn = await drawComposite(given, scale, composite);
      examples.push(await exampleOf(drawn.step, drawn.before, drawn.after, scale, maker));
    }
  }
  return examples;
}

const folder = dirname(options.out);
const shards: ListedShard[] = [];
const [part, parts] = (options.part ?? '1/1').split('/').map(Number);
const progress = startProgress('Preparing', steps.length * Math.max(options.augment, 1));
for (let copy = 0; copy < Math.max(options.augment, 1); copy++) {
  for (const shard of intoShards(steps)) {
    const file = shardFile(maker, [options.augment > 0, options.compose, copy], shard);
    const composites = compositesOf(shard, copy);
    if (shards.length % parts === part - 1 && !existsSync(join(folder, file)))
      await writeShard(join(folder, file), await examplesOf(shard, composites, copy).catch(refuse));
    shard.forEach(() => progress.advance());
    shards.push({ file, ids: shard.flatMap(({ id }, i) => [String(id), ...composites[i].map(({ seed }) => seed)]) });
  }
}
progress.clear();
if (parts === 1) {
  await writeIndex(options.out, maker, shards);
  console.log(`${options.out}: ${shards.flatMap(({ ids }) => ids).length} examples of ${steps.length} steps`);
}
