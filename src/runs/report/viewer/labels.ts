import { OUTCOMES, type Outcome } from '../../../core/types.js';
import type { StepRecord, TimelineRecord } from '../records.js';
import { steps } from './data.js';
import { keep, recall } from './storage.js';

/** Undefined takes away the label that a step came with. */
export type Labelling = [step: StepRecord, label: Outcome | undefined][];

/**
 * Where the reader's label differs from the run's own. Each is stored by itself under its step's key, so two tabs do
 * not overwrite each other, and a report that is made again keeps the labels of the steps that did not change.
 */
const edits = new Map<string, Outcome | undefined>();
const listeners: (() => void)[] = [];
let isAtRisk = false;

function recallEdits(): void {
  edits.clear();
  for (const { key } of steps) {
    const stored = recall('localStorage', key);
    const label = OUTCOMES.find((outcome) => outcome === stored);
    if (stored !== null) edits.set(key, label);
  }
}

export function labelOf(entry: TimelineRecord): Outcome | undefined {
  if (entry.kind !== 'step') return undefined;
  return edits.has(entry.key) ? edits.get(entry.key) : entry.label;
}

export function isCorrected(entry: TimelineRecord): boolean {
  return entry.kind === 'step' && (labelOf(entry) ?? entry.verdict.outcome) !== entry.verdict.outcome;
}

export function editedSteps(): StepRecord[] {
  return steps.filter(({ key }) => edits.has(key));
}

/** Returns the labelling that undoes this one. */
export function setLabels(labelling: Labelling): Labelling {
  const earlier: Labelling = labelling.map(([step]) => [step, labelOf(step)]);
  for (const [step, label] of labelling) {
    const isEdit = label !== step.label;
    if (isEdit) edits.set(step.key, label);
    else edits.delete(step.key);
    if (!keep('localStorage', step.key, isEdit ? (label ?? '') : null)) isAtRisk = true;
  }
  announce();
  return earlier;
}

/** True while there are labels that neither the browser nor a saved file holds. */
export function areLabelsAtRisk(): boolean {
  return isAtRisk && edits.size > 0;
}

export function noteSaved(): void {
  isAtRisk = false;
  announce();
}

export function onLabelsChange(listener: () => void): void {
  listeners.push(listener);
}

function announce(): void {
  for (const listener of listeners) listener();
}

recallEdits();
let refresh: ReturnType<typeof setTimeout> | undefined;
// Another tab's "confirm" sends one event for each step.
addEventListener('storage', () => {
  clearTimeout(refresh);
  refresh = setTimeout(() => {
    if (!isAtRisk) recallEdits();
    announce();
  });
});
addEventListener('beforeunload', (event) => areLabelsAtRisk() && event.preventDefault());
