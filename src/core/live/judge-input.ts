import type { Account, Meanings } from './account.js';
import { candidatesOf, CONTROL_COLUMNS } from './control-columns.js';
import { likenessOf } from './entry.js';
import { LINE_COLUMNS } from './line-columns.js';
import { rowOf } from './numbers.js';
import { STEP_COLUMNS } from './step-columns.js';

/** Everything that the judge sees of a step. Training and inference both get it from `buildJudgeInput`. */
export interface JudgeInput {
  step: number[];
  /** A row for each of the account's lines. */
  lines: number[][];
  /** A row for the control that was hit, if one was, and for each rival. */
  controls: number[][];
}

export function buildJudgeInput(account: Account, meaningOf: Meanings): JudgeInput {
  const likeness = account.entry && likenessOf(account.entry);
  return {
    step: rowOf(STEP_COLUMNS, { ...account.step, ...account, meaningOf, likeness }),
    lines: account.lines.map((line) =>
      rowOf(LINE_COLUMNS, { account, meaningOf, line, meaning: meaningOf(line.text) }),
    ),
    controls: candidatesOf(account, meaningOf).map((candidate) => rowOf(CONTROL_COLUMNS, candidate)),
  };
}
