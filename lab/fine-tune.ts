import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { program } from 'commander';
import { cachePath } from './support/paths.js';

/** npm runs scripts in the checkout, but the user's paths start where the user stands. */
const fromUser = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

const options = program
  .name('npm run fine-tune --')
  .description('Goes on training a critic on your labelled steps, and writes a model folder. Run it again to resume.')
  .argument('<steps...>', 'step files, with steps that worked and steps that failed')
  .requiredOption('--out <folder>', 'the model folder to write', fromUser)
  .option('--model <folder>', 'the model to start from', fromUser, 'public/models')
  .option('--epochs <count>', 'passes over the steps', '8')
  .option('--torchrun <arguments>', 'train under torchrun, as in --torchrun="--nproc-per-node 2"')
  .parse()
  .opts<{ out: string; model: string; epochs: string; torchrun?: string }>();

function run(command: string, ...args: string[]): void {
  const { status } = spawnSync(command, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(2);
}

const work = cachePath(`fine-tuning/${createHash('sha1').update(options.out).digest('hex')}`);
const index = join(work, 'steps.json');
run(
  process.execPath,
  '--import',
  'tsx',
  'lab/prepare/main.ts',
  ...program.args.map(fromUser),
  '--model',
  options.model,
  '--augment',
  '2',
  '--out',
  index,
);

// Other steps or settings get a checkpoint of their own, and the same ones find theirs again.
const recipe = createHash('sha1')
  .update(readFileSync(index))
  .update(options.model)
  .update(readFileSync(join(options.model, 'manifest.json')));
const checkpoints = join(work, recipe.update(options.epochs).digest('hex'));
const launcher = options.torchrun ? ['-m', 'torch.distributed.run', ...options.torchrun.trim().split(/\s+/)] : [];
run(
  'training/python',
  ...launcher,
  '-m',
  'training.train',
  index,
  '--start-from',
  options.model,
  '--rate',
  '3e-4',
  '--epochs',
  options.epochs,
  '--out',
  checkpoints,
);
run('training/python', '-m', 'training.export', checkpoints, '--model', options.model, '--out', options.out);
