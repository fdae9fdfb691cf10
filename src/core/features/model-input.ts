import type { Reader } from '../reading/reader.js';
import type { Meaning } from '../text/meaning.js';
import type { Action } from '../types.js';
import type { Columns } from './columns.js';
import type { Matching } from './matching.js';
import { byName, flag, rowMaker } from './numbers.js';
import type { Observation } from './observation.js';
import { isLegible, most, type MatchedLine } from './reading-numbers.js';

export interface InputLine extends MatchedLine {
  /** Only of the few lines that were encoded. */
  meaning?: Meaning;
}

/** Everything that the pixels graph sees of a step. Training and inference both get it from a `BuildInput`. */
export interface ModelInput extends Pick<Observation, 'views' | 'before' | 'after'> {
  lines: InputLine[];
  /** A row for each view, and for each line. */
  viewNumbers: number[][];
  lineNumbers: number[][];
  actionNumbers: number[];
  summaryNumbers: number[];
  texts: Texts;
  targetMeaning?: Meaning;
}

/** A row for each line, and three for the intent: its target, text and task. */
export interface Texts {
  /** Names the graph's two inputs. */
  kind: string;
  width: number;
  lines: Float32Array | Int32Array;
  intent: Float32Array | Int32Array;
}

export type BuildInput = (
  observation: Observation,
  step: { action: Action; task?: string },
  reader: Reader,
) => Promise<ModelInput>;

type Tabulate<Tone extends string> = (
  matching: Matching,
  tonesOfLines: Partial<Record<Tone, number>>[],
) => Omit<ModelInput, 'texts'>;

/** Gives a function that adds the lines' tones to a matching, and lays it all out in rows. */
export function tabulator<Tone extends string>(columns: Columns, tones: readonly Tone[]): Tabulate<Tone> {
  const rowOf = byName(['view', 'line', 'action', 'summary'], (table) => rowMaker(columns[table]));
  return ({ views, before, after, lines, viewNumbers, actionNumbers, summaryNumbers }, tonesOfLines) => {
    const toned = lines.map((line, i) => ({ line, tone: byName(tones, (name) => tonesOfLines[i][name] ?? 0) }));
    const fresh = toned.filter(({ line }) => line.kind === 'new' && isLegible(line));
    const strongest = byName(tones, (name) => ({
      any: most(fresh, ({ tone }) => tone[name]),
      red: most(fresh, ({ line, tone }) => tone[name] * flag(line.isRed)),
    }));
    return {
      views,
      before,
      after,
      lines,
      viewNumbers: viewNumbers.map(rowOf.view),
      lineNumbers: toned.map(({ line, tone }) => rowOf.line({ ...line.numbers, tone })),
      actionNumbers: rowOf.action(actionNumbers),
      summaryNumbers: rowOf.summary({ ...summaryNumbers, tone: strongest }),
    };
  };
}
