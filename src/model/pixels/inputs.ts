// What both forms of the pixels network take from a step.
import { PIXEL_SCHEMA } from '../../core/features/columns.js';
import type { ModelInput } from '../../core/features/model-input.js';
import { VIEW_SIZE } from '../../core/features/views.js';
import { MEANING_WIDTH } from '../../core/text/meaning.js';

export type Tables = Omit<ModelInput, 'views' | 'lines'>;

/** Success, progress, the five outcomes, alpha and M for each view, and the signs of each view and line. */
export type RunPixels = (tables: Tables) => Promise<Float32Array>;

export const HEADS = 4;
export const FRAME_NUMBERS = 3 * VIEW_SIZE * VIEW_SIZE;

const { columns } = PIXEL_SCHEMA;
const AREA = VIEW_SIZE * VIEW_SIZE;
const HAS_TARGET = columns.action.indexOf('hasTarget');
const LEVELS = Float32Array.from({ length: 256 }, (_, level) => level / 127.5 - 1);

const isOfTask = (name: string): boolean => name === 'hasTask' || name.startsWith('inTask.');
const OF_TASK = { action: columns.action.map(isOfTask), line: columns.line.map(isOfTask) };

export const scaleTask = (table: keyof typeof OF_TASK, numbers: number[], factor: number): number[] =>
  numbers.map((value, i) => (OF_TASK[table][i] ? value * factor : value));

export const vectorsOf = (rows: Tables['texts']['lines']): Float32Array[] =>
  Array.from({ length: rows.length / MEANING_WIDTH }, (_, row) =>
    (rows as Float32Array).subarray(row * MEANING_WIDTH, (row + 1) * MEANING_WIDTH),
  );

/** Words for the target say what was meant, and then the task must not talk the verdict round. */
export function forVerdict({ actionNumbers, lineNumbers, texts }: Tables): {
  action: number[];
  lines: number[][];
  intent: Float32Array[];
} {
  const ofTask = 1 - actionNumbers[HAS_TARGET];
  const [target, text, task] = vectorsOf(texts.intent);
  return {
    action: scaleTask('action', actionNumbers, ofTask),
    lines: lineNumbers.map((line) => scaleTask('line', line, ofTask)),
    intent: [target, text, task.map((value) => value * ofTask)],
  };
}

/** Before and after in turn, with channels last, from -1 to 1. There is room for `views` of each. */
export function framesOf({ before, after, viewNumbers }: Tables, views = viewNumbers.length): Float32Array {
  const data = new Float32Array(2 * views * FRAME_NUMBERS);
  for (let frame = 0, at = 0; frame < 2 * viewNumbers.length; frame++) {
    const channels = frame & 1 ? after : before;
    for (let i = (frame >> 1) * FRAME_NUMBERS, end = i + AREA; i < end; i++) {
      data[at++] = LEVELS[channels[i]];
      data[at++] = LEVELS[channels[i + AREA]];
      data[at++] = LEVELS[channels[i + 2 * AREA]];
    }
  }
  return data;
}

/** A step with nothing in it, to warm up with. */
export function blankTables(views: number, lines: number): Tables {
  const zeros = ({ length }: readonly string[]): number[] => new Array<number>(length).fill(0);
  const pixels = new Uint8Array(views * FRAME_NUMBERS);
  const vectors = (count: number): Float32Array => new Float32Array(count * MEANING_WIDTH);
  return {
    before: pixels,
    after: pixels,
    viewNumbers: new Array<number[]>(views).fill(zeros(columns.view)),
    lineNumbers: new Array<number[]>(lines).fill(zeros(columns.line)),
    actionNumbers: zeros(columns.action),
    summaryNumbers: zeros(columns.summary),
    texts: {
      kind: 'vectors',
      width: MEANING_WIDTH,
      lines: vectors(lines),
      intent: vectors(PIXEL_SCHEMA.intentTexts.length),
    },
  };
}
