import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { program } from 'commander';
import { formatTable } from '../../src/cli/output.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { bootstrapIntervals } from '../../src/runs/figures/bootstrap.js';
import { judgementsOf, JUDGES, type Measurement } from '../../src/runs/figures/evaluation.js';
import { figuresOf } from '../../src/runs/figures/figures.js';
import type { FixedStep } from '../fixed/archive.js';
import { cachePath } from '../support/paths.js';
import { KINDS } from './recorded-facts.js';
import { bestThreshold } from './statistics.js';

const [answersFile] = program
  .description('Compares the critic, the diffs and the runs of scripts/ablate.sh on the recorded test apps.')
  .argument('<answers>', 'from probes.ts on .cache/fixed/steps.jsonl')
  .parse().args;

const answers = JSON.parse(readFileSync(answersFile, 'utf8')) as (Measurement & { id: string })[];
const facts = (await readLabelledSteps([cachePath('fixed/steps.jsonl')])).map(
  ({ fields }) => fields as unknown as FixedStep,
);
const kinds = facts.map(({ kind }) => kind);
const validationLabels = (await readLabelledSteps([cachePath('recordings/validation.jsonl')])).map(
  ({ label }) => label,
);

function logits(run: string, split: string): number[] {
  const args = ['-m', 'training.predict', cachePath(`prepared/${split}.json`), '--logits'];
  const printed = execFileSync('training/python', [...args, '--model', cachePath(`ablations/${run}`)], {
    encoding: 'utf8',
  });
  return JSON.parse(printed) as number[];
}

function row(name: string, accepted: boolean[]): string[] {
  const judgements = answers.map(({ label }, i) => ({ label, ok: accepted[i] }));
  const apps = [...new Set(answers.map(({ app }) => app))];
  const intervals = bootstrapIntervals(apps.map((app) => judgements.filter((_, i) => answers[i].app === app)));
  const { f1, balancedAccuracy } = figuresOf(judgements);
  const byKind = KINDS.map((kind) => figuresOf(judgements.filter((_, i) => kinds[i] === kind)).accuracy);
  const interval = intervals.balancedAccuracy?.map((end) => end.toFixed(0)).join('-') ?? '-';
  return [name, interval, ...[balancedAccuracy, f1, ...byKind].map((figure) => figure?.toFixed(1) ?? '-')];
}

const rows = [
  ...JUDGES.map((judge) =>
    row(
      judge,
      judgementsOf(answers, judge).map(({ ok }) => ok),
    ),
  ),
  row(
    'DOM diff',
    facts.map(({ domChanged }) => domChanged),
  ),
  ...readdirSync(cachePath('ablations')).map((run) => {
    const threshold = bestThreshold(logits(run, 'validation'), validationLabels);
    return row(
      `small ${run}`,
      logits(run, 'test').map((logit) => logit > threshold),
    );
  }),
];
const counted = KINDS.map((kind) => `${kind} (${kinds.filter((other) => other === kind).length})`);
console.log(formatTable([['', 'Interval', 'Balanced accuracy', 'F1', ...counted], ...rows]));
