import { CriticError, messageOf } from '../core/errors.js';
import type { Outcome } from '../core/types.js';
import { readStepPictures } from '../runs/pictures.js';
import type { RunStep } from '../runs/types.js';
import { readStepFile } from './step-files.js';

export type LabelledStep = RunStep & { label: Outcome };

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
  const good = steps.filter(({ label }) => label === 'success').length;
  if (good === 0 || good === steps.length) {
    const found = `${good} of ${steps.length} labelled steps have the label "success"`;
    throw new CriticError('bad-input', `Both steps that worked and steps that failed are needed, but ${found}.`);
  }
  return steps;
}
