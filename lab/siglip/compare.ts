import { program } from 'commander';
import { formatTable } from '../../src/cli/output.js';
import { startProgress } from '../../src/cli/progress.js';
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
const HEADINGS = ['F1', 'Balanced', 'False alarms', 'Caught', 'AUC'];

/** The groups in which pretraining might help, then the step's own. */
function groupsOf({ action: { target, x }, label, tags = [] }: LabelledStep): string[] {
  const groups = ['all', `label ${label}`, ...tags.map((tag) => `tag ${tag}`)];
  if (/\b(icon|symbol|arrow)\b/i.test(target ?? '')) groups.push('names an icon');
  if (/\b(image|picture|photo|logo|thumbnail|avatar)\b/i.test(target ?? '')) groups.push('names a picture');
  if (target) groups.push(x === undefined ? 'words alone' : 'words and a point');
  return groups;
}

/** Unlike the other figures, it does not depend on either model's calibration. */
function areaUnderCurve(judged: (Verdict & { label: string })[]): number | null {
  const [good, failed] = [true, false].map((worked) => judged.filter(({ label }) => (label === 'success') === worked));
  const ranked = good.reduce((sum, { success }) => sum + failed.filter((other) => other.success < success).length, 0);
  return good.length * failed.length > 0 ? (100 * ranked) / (good.length * failed.length) : null;
}

for (const file of program.args) {
  const steps = await readLabelledSteps([file]);
  const progress = startProgress('Scoring', steps.length);
  const verdicts = await judgeNatively([small, model], steps, progress.advance);
  progress.clear();
  const groups = steps.map(groupsOf);
  const rows = [...new Set(groups.flat())].sort().map((group) => {
    const members = [...steps.keys()].filter((i) => groups[i].includes(group));
    const [ofSmall, ofSiglip] = verdicts.map((each) => {
      const judged = members.map((i) => ({ ...each[i], label: steps[i].label }));
      const figures = figuresOf(judged);
      return [...FIGURES.map((name) => figures[name]), areaUnderCurve(judged)].map((value) => value?.toFixed(1) ?? '–');
    });
    return [group, String(members.length), ...ofSmall.map((value, i) => `${value} / ${ofSiglip[i]}`)];
  });
  console.log(`${file}: small / SigLIP\n${formatTable([['', 'Steps', ...HEADINGS], ...rows])}\n`);
}
