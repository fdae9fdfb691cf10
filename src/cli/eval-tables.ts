import { OUTCOMES } from '../core/types.js';
import { JUDGES, type Evaluation, type Slice } from '../runs/figures/evaluation.js';
import { FIGURE_NAMES, type FigureName } from '../runs/figures/figures.js';
import { formatTable } from './output.js';

const JUDGE_NAMES = ['VisCritic', 'pixelmatch', 'SSIM'];

export function formatEvaluation(evaluation: Evaluation): string {
  const { byFile, byOutcome, byTag } = evaluation;
  const sections = [
    mainTable(evaluation),
    timeLine(evaluation),
    confusionTable(evaluation),
    outcomeTable(byOutcome),
    Object.keys(byFile).length > 1 && breakdownTable('By file', byFile),
    Object.keys(byTag).length > 0 && breakdownTable('By tag', byTag),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function percent(value: number | null): string {
  return value === null ? '-' : value.toFixed(1);
}

function mainTable(evaluation: Evaluation): string {
  const { intervals } = evaluation;
  const rows = (Object.keys(FIGURE_NAMES) as FigureName[]).map((name) => [
    FIGURE_NAMES[name],
    ...JUDGES.map((judge) => {
      const interval = intervals[judge][name]?.map((end) => end.toFixed(0)).join('-');
      return `${percent(evaluation[judge][name])} ${(interval ? `(${interval})` : '').padEnd(9)}`;
    }),
  ]);
  const note = `In percent. Brackets hold 95% intervals, from a bootstrap over ${intervals.groups} ${intervals.over}.`;
  return `${formatTable([['', ...JUDGE_NAMES.map((name) => name.padEnd(15))], ...rows])}\n${note}`;
}

function timeLine({ meanMilliseconds }: Evaluation): string | false {
  if (!meanMilliseconds) return false;
  const { critic, pixelmatch } = meanMilliseconds;
  const ratio = (critic / pixelmatch).toFixed(1);
  return `Mean time on decoded pairs: VisCritic ${critic.toFixed(1)} ms, pixelmatch ${pixelmatch.toFixed(1)} ms (${ratio} times).`;
}

function confusionTable({ confusion }: Evaluation): string {
  const rows = OUTCOMES.map((label) => [label, ...OUTCOMES.map((outcome) => String(confusion[label][outcome]))]);
  return formatTable([['Label \\ verdict', ...OUTCOMES], ...rows]);
}

function outcomeTable(slices: Record<string, Slice>): string {
  const rows = Object.entries(slices).map(([label, slice]) => [
    `${label} ${label === 'success' ? 'accepted' : 'caught'}`,
    String(slice.steps),
    ...JUDGES.map((judge) => percent(slice[judge].accuracy)),
  ]);
  return formatTable([['By outcome', 'Steps', ...JUDGE_NAMES], ...rows]);
}

function breakdownTable(title: string, slices: Record<string, Slice>): string {
  const rows = Object.entries(slices).map(([name, { steps, critic, pixelmatch, ssim }]) => [
    name,
    String(steps),
    ...[critic.f1, critic.falseAlarms, critic.caught].map(percent),
    ...[critic, pixelmatch, ssim].map((figures) => percent(figures.balancedAccuracy)),
  ]);
  return formatTable([
    ['', '', '', 'False', '', 'Balanced', 'for', 'for'],
    [title, 'Steps', 'F1', 'alarms', 'Caught', 'accuracy', 'pixelmatch', 'SSIM'],
    ...rows,
  ]);
}
