import { OUTCOMES, type Outcome } from '../../../core/types.js';
import { formatStep } from '../../step-file.js';
import type { FrameUse, StepRecord } from '../records.js';
import { count, entries, STATUS_NAMES, urlOf } from './data.js';
import { find, make } from './dom.js';

/** The reader's labels. Undefined takes away the label that a step came with. */
const corrections = new Map<StepRecord, Outcome | undefined>();
const saveButton = find<HTMLButtonElement>('#save');
let current: StepRecord | undefined;
let unsaved = false;

const buttons = OUTCOMES.map((outcome, index) => {
  const button = make('button', '', STATUS_NAMES[outcome], make('kbd', '', String(index + 1)));
  button.dataset.status = outcome;
  button.addEventListener('click', () => toggleLabel(outcome));
  return button;
});
find('#labels').append(...buttons);

function labelOf(step: StepRecord): Outcome | undefined {
  return corrections.has(step) ? corrections.get(step) : step.label;
}

export function showLabel(step: StepRecord | undefined): void {
  current = step;
  for (const [index, button] of buttons.entries()) {
    button.ariaPressed = String(step !== undefined && labelOf(step) === OUTCOMES[index]);
  }
}

export function toggleLabel(outcome: Outcome): void {
  if (!current) return;
  corrections.set(current, labelOf(current) === outcome ? undefined : outcome);
  if (corrections.get(current) === current.label) corrections.delete(current);
  unsaved = corrections.size > 0;
  saveButton.disabled = !unsaved;
  saveButton.textContent = unsaved ? `Save ${count(corrections.size, 'correction')}` : 'Save corrections';
  showLabel(current);
}

/** Pictures that are files are named by their paths. The others go into the line, as the report holds them. */
async function lineOf(step: StepRecord): Promise<string> {
  const { before, after, action } = step;
  const line = { ...step, label: labelOf(step) };
  if (before.path && after.path) return formatStep({ ...line, before: before.path, after: after.path });

  // The report's copies may each be smaller than their original, so the pair is brought to one scale.
  const copies = await Promise.all([before, after].map(copyOf));
  const scale = Math.min(...copies.map((copy) => copy.scale));
  const [x, y] = [action.x, action.y].map((value) => value && value * scale);
  const box = action.box?.map((side) => side * scale) as typeof action.box;
  const [beforeUrl, afterUrl] = copies.map((copy) => copy.urlAt(scale));
  return formatStep({ ...line, before: beforeUrl!, after: afterUrl!, action: { ...action, x, y, box } });
}

async function copyOf(frame: FrameUse): Promise<{ scale: number; urlAt(scale: number): string }> {
  const image = Object.assign(new Image(), { src: urlOf(frame) });
  await image.decode();
  const ownScale = image.naturalWidth / frame.width;
  return {
    scale: ownScale,
    urlAt(scale) {
      if (scale === ownScale) return image.src;
      const [width, height] = [Math.round(frame.width * scale), Math.round(frame.height * scale)];
      const canvas = Object.assign(make('canvas'), { width, height });
      Object.assign(canvas.getContext('2d')!, { imageSmoothingQuality: 'high' }).drawImage(image, 0, 0, width, height);
      return canvas.toDataURL();
    },
  };
}

async function save(): Promise<void> {
  const lines: string[] = [];
  for (const entry of entries) if (entry.kind === 'step' && labelOf(entry)) lines.push(await lineOf(entry));
  const href = URL.createObjectURL(new Blob(lines, { type: 'application/jsonl' }));
  Object.assign(make('a'), { href, download: 'corrections.jsonl' }).click();
  unsaved = false;
}

saveButton.addEventListener('click', save);
addEventListener('beforeunload', (event) => unsaved && event.preventDefault());
