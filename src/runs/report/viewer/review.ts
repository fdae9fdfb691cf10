import { messageOf } from '../../../core/errors.js';
import { plural } from '../../../core/text/plural.js';
import { OUTCOMES, type Outcome } from '../../../core/types.js';
import type { StepRecord } from '../records.js';
import { readCorrections } from './corrections-in.js';
import { correctionsOf } from './corrections-out.js';
import { STATUS_NAMES, steps } from './data.js';
import { fill, find, make, onClick, setUsable } from './dom.js';
import {
  areLabelsAtRisk,
  editedSteps,
  isCorrected,
  labelOf,
  noteSaved,
  onLabelsChange,
  setLabels,
  type Labelling,
} from './labels.js';
import { closeNotice, showNotice } from './notice.js';

const FILE_NAME = 'corrections.jsonl';
let current: StepRecord | undefined;
let savedUrl = '';

const buttons = OUTCOMES.map((outcome, index) => {
  const button = make('button', 'chip', STATUS_NAMES[outcome], make('kbd', '', String(index + 1)));
  button.dataset.status = outcome;
  button.addEventListener('click', () => toggleLabel(outcome));
  return button;
});
find('#labels').append(...buttons);

export function showLabel(step: StepRecord | undefined): void {
  current = step;
  const label = step && labelOf(step);
  for (const [index, button] of buttons.entries()) button.ariaPressed = String(label === OUTCOMES[index]);
  fill('#correction', label && (isCorrected(step) ? `Corrected to ${STATUS_NAMES[label]}` : 'Confirmed'));
  find('#correction').dataset.status = label;
}

export function toggleLabel(outcome: Outcome | undefined = current?.verdict.outcome): void {
  if (!current) return;
  closeNotice();
  setLabels([[current, labelOf(current) === outcome ? undefined : outcome]]);
}

function showTally(): void {
  const labelled = steps.filter(labelOf).length;
  const corrected = steps.filter(isCorrected).length;
  const others = steps.length - labelled;
  const saved = plural(labelled, labelled === corrected ? 'correction' : 'label');
  fill('#save', labelled > 0 ? `Save ${saved}` : 'Save corrections');
  fill('#tally', `${corrected} corrected, ${labelled - corrected} confirmed, ${others} without a label.`);
  fill('#risk', areLabelsAtRisk() && 'This browser does not keep them here. Save them before you leave.');
  find<HTMLButtonElement>('#save').disabled = labelled === 0;
  setUsable('#confirm', others > 0);
  setUsable('#clear', editedSteps().length > 0);
}

function relabel(labelling: Labelling, notice: string): void {
  const earlier = setLabels(labelling);
  showNotice(notice, () => setLabels(earlier));
}

function confirmOthers(): void {
  const labelling: Labelling = steps.filter((step) => !labelOf(step)).map((step) => [step, step.verdict.outcome]);
  if (labelling.length > 0) relabel(labelling, `Confirmed ${plural(labelling.length, 'verdict')}.`);
}

function clear(): void {
  const labelling: Labelling = editedSteps().map((step) => [step, step.label]);
  if (labelling.length > 0) relabel(labelling, `Cleared ${plural(labelling.length, 'label')}.`);
}

async function save(): Promise<void> {
  const labelled = steps.filter(labelOf);
  const { file, lossy } = await correctionsOf(labelled);
  URL.revokeObjectURL(savedUrl);
  savedUrl = URL.createObjectURL(file);
  Object.assign(make('a'), { href: savedUrl, download: FILE_NAME }).click();
  noteSaved();
  const sentences = [
    `Saved ${plural(labelled.length, 'step')} as ${FILE_NAME}.`,
    labelled.some(({ before, after }) => before.path ?? after.path) &&
      'Keep it beside this report: its paths start from there.',
    lossy > 0 &&
      `The report has only reduced pictures for ${lossy} of them, which may score differently. ` +
        'For the originals, run "viscritic import" and report on its result.',
  ];
  showNotice(sentences.filter(Boolean).join(' '));
}

async function load(file: File | undefined): Promise<void> {
  if (!file) return;
  const { labelling, strangers, problems } = await readCorrections(file);
  const sentences = [
    labelling.length > 0
      ? `Loaded ${plural(labelling.length, 'label')} from ${file.name}.`
      : `${file.name} labels no step of this report.`,
    strangers > 0 && `Left out ${plural(strangers, 'label')} of other steps.`,
    problems.length > 0 && `Could not read ${plural(problems.length, 'line')}. ${problems[0]}`,
  ];
  const notice = sentences.filter(Boolean).join(' ');
  if (labelling.length > 0) relabel(labelling, notice);
  else showNotice(notice);
}

const showError = (error: unknown): void => showNotice(messageOf(error));
const field = find<HTMLInputElement>('#load');
field.addEventListener('change', () => {
  load(field.files?.[0]).catch(showError);
  field.value = '';
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  load(event.dataTransfer?.files[0]).catch(showError);
});
onClick('#save', () => save().catch(showError));
onClick('#confirm', confirmOthers);
onClick('#clear', clear);
onLabelsChange(() => {
  showTally();
  showLabel(current);
});
showTally();
find('#review').hidden = steps.length === 0;
