import { parseAction } from '../core/action.js';
import { asCriticError, CriticError } from '../core/errors.js';
import { checkTask, checkTextLength, describeValue } from '../core/input.js';
import { OUTCOMES, type Outcome } from '../core/types.js';
import { joinPath, type Folder } from './folder.js';
import { readLines, recordOf } from './lines.js';
import { base64Picture, filePicture } from './pictures.js';
import { recordedVerdict } from './recorded-verdict.js';
import type { BadStep, RunPicture, RunStep, StepId } from './types.js';

/** The value of a line's `stepFormat`. A line without one is of format 1. */
export const STEP_FORMAT = 1;

export interface StepFileOptions {
  /** For messages, and for the ids of steps that have none. */
  name: string;
  folder: Folder;
  /** The folder that relative picture paths start from. */
  base: string;
  /** Keeps the fields that only training reads. */
  withFields?: boolean;
}

/** Gives each step as soon as its line has arrived. A bad line gives a `BadStep`, and reading goes on. */
export async function* readSteps(
  chunks: AsyncIterable<Uint8Array>,
  options: StepFileOptions,
): AsyncGenerator<RunStep | BadStep> {
  for await (const line of readLines(chunks)) {
    const place = `${options.name}:${line.number}`;
    let id: StepId = place;
    let episode: string | undefined;
    try {
      const record = recordOf(line);
      if (!record) continue;
      id = typeof record.id === 'number' ? record.id : (textOf(record, 'id') ?? place);
      episode = textOf(record, 'episode');
      yield { ...stepOf(id, record, options), place, ...(options.withFields && { fields: record }) };
    } catch (cause) {
      const { code, message } = asCriticError(cause, 'bad-input', 'Cannot read the step');
      yield { id, episode, error: new CriticError(code, `${place}: ${message}`) };
    }
  }
}

type StepLine = Omit<RunStep, 'before' | 'after' | 'verdict'> & { before: string; after: string; verdict?: unknown };

/** A step as one line of a step file, with its line feed. Only a whole verdict is written. */
export function formatStep(step: StepLine): string {
  const { id, before, after, action, task, label, tags, episode, passed, app, note } = step;
  const line = { stepFormat: STEP_FORMAT, id, before, after, action, task, label, tags, episode, passed, app, note };
  return `${JSON.stringify({ ...line, verdict: recordedVerdict(step.verdict) })}\n`;
}

function stepOf(id: StepId, record: Record<string, unknown>, options: StepFileOptions): RunStep {
  const format = record.stepFormat ?? STEP_FORMAT;
  if (typeof format === 'object' || Number(format) !== STEP_FORMAT) {
    const found = describeValue(format);
    throw new CriticError('bad-input', `stepFormat is ${found}, but this viscritic reads ${STEP_FORMAT}. Update it.`);
  }
  return {
    id,
    before: pictureOf(record, 'before', options),
    after: pictureOf(record, 'after', options),
    action: parseAction(record.action),
    task: checkTask(record.task),
    label: labelOf(record.label),
    tags: tagsOf(record.tags),
    episode: textOf(record, 'episode'),
    passed: passedOf(record.passed),
    app: textOf(record, 'app'),
    note: typeof record.note === 'string' ? textOf(record, 'note') : undefined,
    verdict: recordedVerdict(record.verdict),
  };
}

function pictureOf(record: Record<string, unknown>, side: string, { folder, base }: StepFileOptions): RunPicture {
  const path = record[side];
  if (typeof path !== 'string' || !path.trim()) {
    throw new CriticError('bad-picture', `"${side}" must be the path of a picture, not ${describeValue(path)}.`);
  }
  return path.startsWith('data:') ? base64Picture(path) : filePicture(folder, joinPath(base, path.trim()));
}

function textOf(record: Record<string, unknown>, field: string): string | undefined {
  const value = record[field] ?? '';
  if (typeof value !== 'string' && typeof value !== 'number') throw badField(field, 'text or a number', value);
  checkTextLength(String(value), `"${field}"`);
  return String(value) || undefined;
}

function labelOf(value: unknown): Outcome | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const lettersOf = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const label = typeof value === 'string' && OUTCOMES.find((outcome) => lettersOf(outcome) === lettersOf(value));
  if (!label) throw badField('label', `one of ${OUTCOMES.join(', ')}`, value);
  return label;
}

function tagsOf(value: unknown): string[] | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const tags: unknown[] = [value].flat();
  if (!tags.every((tag) => typeof tag === 'string')) throw badField('tags', 'a list of words', value);
  return [...new Set(tags)];
}

function passedOf(value: unknown): boolean | undefined {
  if (value === undefined || value === null) return undefined;
  // Benchmarks write their score, 0.0 or 1.0.
  if (typeof value !== 'boolean' && value !== 0 && value !== 1) throw badField('passed', 'true or false', value);
  return Boolean(value);
}

function badField(field: string, expected: string, value: unknown): CriticError {
  return new CriticError('bad-input', `"${field}" must be ${expected}, not ${describeValue(value)}.`);
}
