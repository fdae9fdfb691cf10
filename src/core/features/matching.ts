import type { Action } from '../types.js';
import { namingOf } from './naming.js';
import type { Numbers } from './numbers.js';
import type { Observation } from './observation.js';
import { namingNumbers, readingNumbers, type MatchedLine } from './reading-numbers.js';
import type { Sought } from './sought.js';
import { actionNumbers, changeNumbers } from './step-numbers.js';
import { agreementOf, taskNumbers } from './word-numbers.js';

/** An observation beside the action's words, letter by letter. It lacks only what the words mean. */
export interface Matching extends Pick<Observation, 'views' | 'before' | 'after' | 'viewNumbers'> {
  lines: MatchedLine[];
  actionNumbers: Numbers;
  summaryNumbers: Numbers;
  hasChange: boolean;
}

export function matchWords({ scene, fullness, ...seen }: Observation, action: Action, sought: Sought): Matching {
  const lines = seen.lines.map((line): MatchedLine => {
    const agreement = agreementOf(line.words, sought);
    const naming = namingOf(line.words, line.box, sought, scene.point);
    const inTask = taskNumbers(line.words, sought.task);
    return { ...line, agreement, naming, numbers: { ...line.numbers, agreement, naming, inTask } };
  });
  return {
    ...seen,
    lines,
    actionNumbers: actionNumbers(action, scene, sought),
    summaryNumbers: {
      change: changeNumbers(action, scene),
      reading: readingNumbers(scene, sought, lines),
      fullness,
      naming: namingNumbers(action, sought, lines),
    },
    hasChange: (scene.fresh ?? scene.moved) !== undefined,
  };
}
