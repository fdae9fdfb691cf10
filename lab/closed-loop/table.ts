import { createHash } from 'node:crypto';
import { CRITICS, type CriticName } from './critics.js';
import type { Played } from './episode.js';
import type { Task } from './protocol.js';

const RESAMPLES = 2000;

export interface Row extends Played {
  arm: CriticName | 'best-of-n';
  hasFaults: boolean;
  task: Task;
  seed: number;
}

type Rate = (arm: Row['arm'], hasFaults: boolean) => number;

function rateOver(rows: Row[]): Rate {
  return (arm, hasFaults) => {
    const own = rows.filter((row) => row.arm === arm && row.hasFaults === hasFaults);
    return (100 * own.filter((row) => row.passed).length) / own.length;
  };
}

/** A figure with its 95% interval, from a bootstrap over tasks that keeps the arms paired. */
function estimate(rows: Row[], figure: (rate: Rate) => number): string {
  const tasks = [...new Set(rows.map((row) => row.task))].map((task) => rows.filter((row) => row.task === task));
  const samples = Array.from({ length: RESAMPLES }, (_, sample) => {
    const bytes = createHash('shake256', { outputLength: 4 * tasks.length })
      .update(String(sample))
      .digest();
    return figure(rateOver(tasks.flatMap((_, n) => tasks[bytes.readUInt32BE(4 * n) % tasks.length])));
  })
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  if (samples.length === 0) return '';
  const at = (share: number): string => samples[Math.floor(share * samples.length)].toFixed(1);
  return `${figure(rateOver(rows)).toFixed(1)} (${at(0.025)} to ${at(0.975)})`;
}

function gapClosed(arm: Row['arm']): (rate: Rate) => number {
  return (rate) => (100 * (rate(arm, true) - rate('none', true))) / (rate('oracle', true) - rate('none', true));
}

export function tableOf(rows: Row[]): string {
  const lines = ([...CRITICS, 'best-of-n'] as const).map((arm) => {
    const cells = [
      estimate(rows, (rate) => rate(arm, true)),
      arm === 'none' || arm === 'oracle' ? '' : estimate(rows, gapClosed(arm)),
      estimate(rows, (rate) => rate(arm, false)),
    ];
    return `| ${arm} | ${cells.join(' | ')} |`;
  });
  const lead = (other: CriticName, hasFaults: boolean): string =>
    estimate(rows, (rate) => rate('viscritic', hasFaults) - rate(other, hasFaults));
  return [
    '| Critic | Tasks passed with faults, % | Gap to the oracle closed, % | Tasks passed without faults, % |',
    '| --- | --- | --- | --- |',
    ...lines,
    '',
    `VisCritic's lead in points: ${lead('pixelmatch', true)} over pixelmatch, ${lead('dom-diff', true)} over the DOM diff.`,
    `Without faults, against no critic: ${lead('none', false)}.`,
  ].join('\n');
}
