import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { program } from 'commander';

const { out, count } = program
  .description(
    'Writes a share of a step file, chosen by hash. Steps from one before frame stay together, and share work.',
  )
  .argument('<steps>', 'a step file whose pictures are files')
  .requiredOption('--count <steps>', 'about how many to keep', Number)
  .requiredOption('--out <file>')
  .parse()
  .opts<{ out: string; count: number }>();

const [file] = program.args;
const steps = readFileSync(file, 'utf8')
  .split('\n')
  .filter(Boolean)
  .map((line) => JSON.parse(line) as { before: string; after: string; episode?: string });
const ranks = steps.map(({ episode, before }) =>
  createHash('sha1')
    .update(`${episode} ${basename(before)}`)
    .digest('hex'),
);
const last = ranks.toSorted()[Math.min(count, ranks.length) - 1];
const absolute = (path: string): string => resolve(dirname(file), path);
const chosen = steps
  .filter((_, i) => ranks[i] <= last)
  .map((step) => ({ ...step, before: absolute(step.before), after: absolute(step.after) }));

mkdirSync(dirname(out), { recursive: true });
writeFileSync(out, chosen.map((step) => `${JSON.stringify(step)}\n`).join(''));
console.log(`${out}: ${chosen.length} of ${steps.length} steps`);
