import { accountOf, encodeAccount, MOST_LINES } from '../core/live/account.js';
import { MOST_CANDIDATES } from '../core/live/candidates.js';
import { withoutInstructions } from '../core/live/instructions.js';
import { buildJudgeInput, type JudgeInput } from '../core/live/judge-input.js';
import { LIVE_SCHEMA } from '../core/live/schema.js';
import type { LiveStep } from '../core/live/signals.js';
import { liveVerdictOf } from '../core/live/verdict.js';
import type { Encode } from '../core/text/meaning.js';
import type { Verdict } from '../core/types.js';
import { successOf, type Calibration } from '../core/verdict/calibration.js';
import { outcomesOf } from '../core/verdict/verdict.js';
import { asBatch, checkAnswer, tableOf, type Feeds, type Network } from './network.js';

export interface JudgeParts {
  network: Network;
  encode: Encode;
  calibration: Calibration;
  threshold: number;
}

/** The graph's tables have a fixed size. A first column of 1 marks the rows that are real. */
function padded(rows: number[][], most: number, columns: number): Feeds[string] {
  const marked = rows.map((row) => [1, ...row]);
  return asBatch(tableOf(marked, most, columns + 1));
}

export function judgeFeeds({ step, lines, controls }: JudgeInput): Feeds {
  return {
    step: tableOf([step]),
    lines: padded(lines, MOST_LINES, LIVE_SCHEMA.line.length),
    controls: padded(controls, MOST_CANDIDATES, LIVE_SCHEMA.control.length),
  };
}

/** Decides a live step from the frames' verdict, the page's words and the browser's signals. */
export function createJudge({
  network,
  encode,
  calibration,
  threshold,
}: JudgeParts): (step: LiveStep) => Promise<Verdict> {
  return async (step) => {
    const account = accountOf(step);
    const meaningOf = await encodeAccount(account, encode);
    const input = buildJudgeInput(withoutInstructions(account, meaningOf), meaningOf);
    // The logit of success, and then one for each failure.
    const answer = checkAnswer((await network.run(judgeFeeds(input))).answer);
    const outcomes = outcomesOf(successOf(answer[0], calibration), [...answer.subarray(1)]);
    return liveVerdictOf(account, { ...calibration, outcomes, meaningOf }, threshold);
  };
}
