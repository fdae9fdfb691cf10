import type { Outcome } from '../../src/core/types.js';
import { figuresOf } from '../../src/runs/figures/figures.js';

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Equal values share their mean rank. */
function ranks(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2);
}

/** Spearman's. */
export function rankCorrelation(first: number[], second: number[]): number {
  const [a, b] = [first, second].map((values) => ranks(values).map((rank) => rank - (values.length - 1) / 2));
  const product = (x: number[], y: number[]): number => mean(x.map((value, i) => value * y[i]));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

/** The score above which accepting a step gives the best balanced accuracy. */
export function bestThreshold(scores: number[], labels: Outcome[]): number {
  const accuracies = scores.map(
    (threshold) => figuresOf(labels.map((label, i) => ({ label, ok: scores[i] > threshold }))).balancedAccuracy ?? 0,
  );
  return scores[accuracies.indexOf(Math.max(...accuracies))];
}

export interface Bin {
  predicted: number;
  observed: number;
  steps: number;
}

/** How often steps worked, by tenths of `success`, with failures weighted to one step in six. */
export function reliability(steps: { success: number; worked: boolean }[]): Bin[] {
  const good = steps.filter(({ worked }) => worked).length;
  const failureWeight = good / (steps.length - good) / 5;
  return Array.from({ length: 10 }, (_, tenth) =>
    steps.filter(({ success }) => Math.min(Math.floor(success * 10), 9) === tenth),
  )
    .filter((bin) => bin.length > 0)
    .map((bin) => {
      const weighted = (valueOf: (step: (typeof bin)[number]) => number): number =>
        mean(bin.map((step) => valueOf(step) * (step.worked ? 1 : failureWeight)));
      const total = weighted(() => 1);
      return {
        predicted: weighted(({ success }) => success) / total,
        observed: weighted(({ worked }) => Number(worked)) / total,
        steps: bin.length,
      };
    });
}

export function reliabilityPlot(bins: Bin[]): string {
  const at = ({ predicted, observed }: Bin): [string, string] => [
    (50 + 260 * predicted).toFixed(1),
    (270 - 260 * observed).toFixed(1),
  ];
  const ticks = [0, 0.5, 1].map(
    (value) =>
      `<text x="${50 + 260 * value}" y="286" text-anchor="middle">${value}</text><text x="44" y="${274 - 260 * value}" text-anchor="end">${value}</text>`,
  );
  const dots = bins.map(
    (bin) =>
      `<circle cx="${at(bin)[0]}" cy="${at(bin)[1]}" r="${(2 + Math.log1p(bin.steps)).toFixed(1)}" fill="#5b3df5"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="330" height="310" font-family="sans-serif" font-size="12">
<rect width="330" height="310" fill="#fff"/><path d="M50 10V270H310M50 270L310 10" fill="none" stroke="#aaa"/>${ticks.join('')}
<text x="180" y="303" text-anchor="middle">success</text><text transform="translate(14 140) rotate(-90)" text-anchor="middle">share that worked</text>
<polyline points="${bins.map((bin) => at(bin).join()).join(' ')}" fill="none" stroke="#5b3df5"/>${dots.join('')}
</svg>
`;
}
