import { createHash } from 'node:crypto';
import { CRITICS, type CriticName } from './critics.js';
import type { Played } from './episode.js';

const RESAMPLES = 2000;

export interface Row extends Played {
  critic: CriticName;
  task: string;
  /** Without one, nothing goes wrong. */
  seed?: number;
}

type Rate = (critic: CriticName, hasFaults: boolean) => number;

function rateOver(rows: Row[]): Rate {
  return (critic, hasFaults) => {
    const own = rows.filter((row) => row.critic === critic && (row.seed !== undefined) === hasFaults);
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

function gapClosed(critic: CriticName): (rate: Rate) => number {
  return (rate) => (100 * (rate(critic, true) - rate('none', true))) / (rate('oracle', true) - rate('none', true));
}

/** How many attempts each critic rejected, by what had really happened. A tool's own errors need no critic. */
function rejections(rows: Row[]): string[] {
  const kinds = ['wrong-row', 'refusal', 'rollback', 'dropped', undefined] as const;
  const lines = (['snapshot-diff', 'viscritic'] as const).map((critic) => {
    const attempts = rows.filter((row) => row.critic === critic).flatMap((row) => row.attempts);
    const cells = kinds.map((kind) => {
      const own = attempts.filter(({ fault, isError }) => fault === kind && !isError);
      return `${own.filter(({ outcome }) => outcome !== 'success').length} of ${own.length}`;
    });
    return `| ${critic} | ${cells.join(' | ')} |`;
  });
  return [
    `| Attempts rejected | ${kinds.map((kind) => kind ?? 'no fault').join(' | ')} |`,
    `|${' --- |'.repeat(6)}`,
    ...lines,
  ];
}

export function tableOf(rows: Row[]): string {
  const lines = CRITICS.map((critic) => {
    const cells = [
      estimate(rows, (rate) => rate(critic, true)),
      critic === 'none' || critic === 'oracle' ? '' : estimate(rows, gapClosed(critic)),
      estimate(rows, (rate) => rate(critic, false)),
    ];
    return `| ${critic} | ${cells.join(' | ')} |`;
  });
  const lead = (other: CriticName, hasFaults: boolean): string =>
    estimate(rows, (rate) => rate('viscritic', hasFaults) - rate(other, hasFaults));
  return [
    '| Critic | Tasks passed with faults, % | Gap to the oracle closed, % | Tasks passed without faults, % |',
    '| --- | --- | --- | --- |',
    ...lines,
    '',
    `VisCritic's lead in points: ${lead('snapshot-diff', true)} over the diff; without faults, ${lead('none', false)} over none.`,
    '',
    ...rejections(rows),
  ].join('\n');
}
