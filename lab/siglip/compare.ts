import { program } from 'commander';
import { formatTable } from '../../src/cli/output.js';
import { startProgress } from '../../src/cli/progress.js';
import { EYES } from '../../src/core/appearance/verdict.js';
import type { Verdict } from '../../src/core/types.js';
import { readLabelledSteps, type LabelledStep } from '../../src/node/labelled-steps.js';
import { figuresOf } from '../../src/runs/figures/figures.js';
import { judgeNatively } from './native.js';

const { model, small } = program
  .description('Prints the small critic and the SigLIP model side by side, on the same steps.')
  .argument('<steps...>', 'labelled step files')
  .option('--model <folder>', 'the SigLIP model', 'siglip')
  .option('--small <folder>', 'the small critic, if not the shipped one')
  .parse()
  .opts<{ model: string; small?: string }>();

const FIGURES = ['f1', 'balancedAccuracy', 'falseAlarms', 'caught'] as const;
const HEADINGS = ['F1', 'Balanced', 'False alarms', 'Caught', 'Looked', 'Overturned', 'Sure', 'Sure and wrong'];

type Judged = Verdict & Pick<LabelledStep, 'label'>;

const isEye = ({ source }: { source: string }): boolean => EYES.some((eye) => eye === source);
const SHARES: ((judged: Judged) => boolean)[] = [
  ({ evidence }) => evidence.some(isEye),
  ({ evidence }) => isEye(evidence[0]),
  ({ sure }) => sure,
  ({ sure, ok, label }) => sure && ok !== (label === 'success'),
];

for (const file of program.args) {
  const steps = await readLabelledSteps([file]);
  const progress = startProgress('Scoring', steps.length);
  const verdicts = await judgeNatively([small, model], steps, progress.advance);
  progress.clear();
  const groups = steps.map(({ tags = [] }) => ['all', ...tags]);
  const rows = [...new Set(groups.flat())].map((group) => {
    const members = [...steps.keys()].filter((i) => groups[i].includes(group));
    const [ofSmall, ofSiglip] = verdicts.map((each) => {
      const judged = members.map((i) => ({ ...each[i], label: steps[i].label }));
      const figures = figuresOf(judged);
      const shares = SHARES.map((holds) => (100 * judged.filter(holds).length) / judged.length);
      return [...FIGURES.map((name) => figures[name]), ...shares].map((value) => value?.toFixed(1) ?? '–');
    });
    return [group, String(members.length), ...ofSmall.map((value, i) => `${value} / ${ofSiglip[i]}`)];
  });
  console.log(`${file}: small / SigLIP\n${formatTable([['', 'Steps', ...HEADINGS], ...rows])}\n`);
}
