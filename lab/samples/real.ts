// Joins the labels in lab/labels to the real agents' steps that they describe, which are not part of this repository.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { program } from 'commander';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';

interface ListedStep {
  id: string;
  episode: string;
  before: string;
  after: string;
  label?: string;
}

const [folder] = program.argument('<folder>', 'holds shopify.jsonl, screenagent.jsonl and the other sets').parse().args;
const LABELS = new URL('../labels/', import.meta.url);

const linesOf = (path: string | URL): ListedStep[] =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as ListedStep);

/** By episode and not by app: one app holds nearly all of the failures, and both splits need some. */
const validates = ({ episode }: ListedStep): boolean => new Random(episode).chance(1 / 3);

const steps = readdirSync(LABELS).flatMap((file) => {
  const labels = new Map(linesOf(new URL(file, LABELS)).map(({ id, label }) => [id, label]));
  return linesOf(resolve(folder, file))
    .filter(({ id }) => labels.has(id))
    .map((step) => ({
      ...step,
      before: resolve(folder, step.before),
      after: resolve(folder, step.after),
      label: labels.get(step.id),
    }));
});

mkdirSync(cachePath('real'), { recursive: true });
for (const split of ['train', 'validation']) {
  const chosen = steps.filter((step) => validates(step) === (split === 'validation'));
  writeFileSync(cachePath(`real/${split}.jsonl`), chosen.map((step) => `${JSON.stringify(step)}\n`).join(''));
  console.log(`${cachePath(`real/${split}.jsonl`)}: ${chosen.length} steps`);
}
