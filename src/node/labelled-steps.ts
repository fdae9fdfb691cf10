import { CriticError, messageOf } from '../core/errors.js';
import type { Outcome } from '../core/types.js';
import { readStepPictures } from '../runs/pictures.js';
import type { RunStep } from '../runs/types.js';
import { readStepFile } from './step-files.js';

export type LabelledStep = RunStep & { label: Outcome };

/** Fewer good steps cannot show one sure false alarm in 200. The failures go with them when one step in six fails. */
const ENOUGH = { worked: 200, failed: 40 };

export const HOW_TO_CONFIRM =
  'Corrections alone are only the critic\'s mistakes: in the report, choose "Confirm the other verdicts" and save again.';

/** Checks the files whole, before any long work, and names every bad line. Steps without a label are left out. */
export async function readLabelledSteps(files: string[]): Promise<LabelledStep[]> {
  const steps: LabelledStep[] = [];
  const problems: string[] = [];
  for (const file of files) {
    for await (const step of readStepFile(file, true)) {
      if ('error' in step) problems.push(step.error.message);
      if ('error' in step || !step.label) continue;
      await readStepPictures(step).catch((error: unknown) => problems.push(`${step.place}: ${messageOf(error)}`));
      steps.push({ ...step, label: step.label });
    }
  }
  if (problems.length > 0) throw new CriticError('bad-input', `Mend these lines first:\n${problems.join('\n')}`);
  checkClasses(steps);
  return steps;
}

/** Throws unless there are steps that worked and steps that failed. Gives a warning if there are few of either. */
export function checkClasses(steps: LabelledStep[]): string | undefined {
  const worked = steps.filter(({ label }) => label === 'success').length;
  const failed = steps.length - worked;
  const advice =
    `Found ${worked} that worked and ${failed} that failed; a sound fit needs at least ${ENOUGH.worked} that worked ` +
    `and ${ENOUGH.failed} that failed. ${HOW_TO_CONFIRM}`;
  if (worked === 0 || failed === 0) {
    throw new CriticError('bad-input', `Both steps that worked and steps that failed are needed. ${advice}`);
  }
  return worked < ENOUGH.worked || failed < ENOUGH.failed ? `These are few labelled steps. ${advice}` : undefined;
}
