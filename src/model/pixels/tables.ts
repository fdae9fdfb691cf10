// Lays a step out for the graph of training/fused/pixels.py, and reads its answer back.
import { PIXEL_SCHEMA } from '../../core/features/columns.js';
import type { ModelInput } from '../../core/features/model-input.js';
import { VIEW_SIZE } from '../../core/features/views.js';
import { MEANING_WIDTH } from '../../core/text/meaning.js';
import { OUTCOMES } from '../../core/types.js';
import type { Feeds } from '../network.js';

export type Tables = Omit<ModelInput, 'views' | 'lines'>;

/** How many rows the graph is given, which may be more than the step has. */
export interface Room {
  views: number;
  lines: number;
}

const { columns } = PIXEL_SCHEMA;
const HEADS = 4;
const EXCLUDED = -1e4;
const SIGNS = 3;
const FIRST_ALPHA = 2 + OUTCOMES.length;
/** The rows of `others` before its lines, which are also the first of its kinds. */
const [TARGET, TASK, SUMMARY, FIRST_LINE] = [0, 2, 3, 4];
const AREA = VIEW_SIZE * VIEW_SIZE;
const SHARED_WIDTH = columns.action.length + columns.summary.length + MEANING_WIDTH;
const HAS_TARGET = columns.action.indexOf('hasTarget');

const isOfTask = (name: string): boolean => name === 'hasTask' || name.startsWith('inTask.');
const OF_TASK = { action: columns.action.map(isOfTask), line: columns.line.map(isOfTask) };

/** Before and after in turn, with channels last, from -1 to 1. */
function framesOf({ before, after, viewNumbers }: Tables, room: Room): Feeds[string] {
  const data = new Float32Array(2 * room.views * 3 * AREA);
  for (let frame = 0, at = 0; frame < 2 * viewNumbers.length; frame++) {
    const channels = frame & 1 ? after : before;
    for (let i = (frame >> 1) * 3 * AREA, end = i + AREA; i < end; i++) {
      data[at++] = channels[i] / 127.5 - 1;
      data[at++] = channels[i + AREA] / 127.5 - 1;
      data[at++] = channels[i + 2 * AREA] / 127.5 - 1;
    }
  }
  return { data, dims: [2 * room.views, VIEW_SIZE, VIEW_SIZE, 3] };
}

function tableOf(rows: ArrayLike<number>[][], count: number, width: number): Feeds[string] {
  const data = new Float32Array(count * width);
  rows.forEach((parts, row) => parts.reduce((at, part) => (data.set(part, at), at + part.length), row * width));
  return { data, dims: [count, width] };
}

/** Every query of every head may see the same keys. */
function maskOf(queries: number, seen: boolean[]): Feeds[string] {
  const row = Float32Array.from(seen, (isSeen) => (isSeen ? 0 : EXCLUDED));
  const { data } = tableOf(new Array(queries).fill([row]), queries, seen.length);
  return { data, dims: [1, 1, queries, seen.length] };
}

export function tableFeeds(tables: Tables, room: Room): Feeds {
  const { viewNumbers, lineNumbers, actionNumbers, summaryNumbers, texts } = tables;
  const vectorOf = (rows: ArrayLike<number>, row: number): Float32Array =>
    (rows as Float32Array).subarray(row * MEANING_WIDTH, (row + 1) * MEANING_WIDTH);
  const [target, text, task] = PIXEL_SCHEMA.intentTexts.map((_, row) => vectorOf(texts.intent, row));
  // Words for the target say what was meant, and then the task must not talk the verdict round.
  const ofTask = 1 - actionNumbers[HAS_TARGET];
  const forVerdict = (table: keyof typeof OF_TASK, numbers: number[]): number[] =>
    numbers.map((value, i) => (OF_TASK[table][i] ? value * ofTask : value));
  const action = forVerdict('action', actionNumbers);
  const [noLine, noSummary] = [columns.line, columns.summary].map(({ length }) => new Float32Array(length));
  const kind = (index: number): number[] => Array.from({ length: FIRST_LINE + 1 }, (_, i) => Number(i === index));
  const others = [
    ...[target, text, task.map((value) => value * ofTask)].map((words, i) => [
      noLine,
      action,
      noSummary,
      words,
      kind(i),
    ]),
    [noLine, action, summaryNumbers, target, kind(SUMMARY)],
    ...lineNumbers.map((line, i) => {
      const words = vectorOf(texts.lines, i).map((value, j) => value + target[j]);
      return [forVerdict('line', line), action, noSummary, words, kind(FIRST_LINE)];
    }),
  ];
  const views = viewNumbers.map((view) => [view, action, summaryNumbers, target]);
  const step = [actionNumbers, summaryNumbers, task, task.map((value, i) => value * target[i])];

  const otherRows = FIRST_LINE + room.lines;
  const between = (first: number, end: number, length = otherRows): boolean[] =>
    Array.from({ length }, (_, row) => row >= first && row < end);
  const flags = (rows: boolean[], dims: number[]): Feeds[string] => ({ data: Float32Array.from(rows, Number), dims });
  const realViews = between(0, views.length, room.views);
  const tokens = room.views + otherRows;
  return {
    frames: framesOf(tables, room),
    views: tableOf(views, room.views, columns.view.length + SHARED_WIDTH),
    others: tableOf(others, otherRows, columns.line.length + SHARED_WIDTH + FIRST_LINE + 1),
    step: tableOf([step], 1, SHARED_WIDTH + MEANING_WIDTH),
    view_mask: { ...maskOf(1, realViews), dims: [1, room.views] },
    cross_mask: maskOf(HEADS * room.views, between(TARGET, TASK + 1)),
    mask: maskOf(HEADS * tokens, [...realViews, ...between(SUMMARY, others.length)]),
    summary_row: flags(between(SUMMARY, FIRST_LINE), [1, otherRows]),
    signed_rows: flags([...realViews, ...between(FIRST_LINE, others.length)], [tokens, 1]),
  };
}

/** As a traced graph gives it: without the rows that are no view and no line of the step. */
export function answerOf(answer: Float32Array, { viewNumbers, lineNumbers }: Tables, room: Room): Float32Array {
  const part = (start: number, length: number): Float32Array => answer.subarray(start, start + length);
  const firstSign = FIRST_ALPHA + 2 * room.views;
  return Float32Array.of(
    answer[0],
    Math.tanh(answer[1]),
    ...part(2, OUTCOMES.length + viewNumbers.length),
    ...part(FIRST_ALPHA + room.views, viewNumbers.length),
    ...part(firstSign, SIGNS * viewNumbers.length),
    ...part(firstSign + SIGNS * (room.views + FIRST_LINE), SIGNS * lineNumbers.length),
  );
}

/** A step with nothing in it, to warm up with. */
export function blankTables({ views, lines }: Room): Tables {
  const zeros = ({ length }: readonly string[]): number[] => new Array<number>(length).fill(0);
  const pixels = new Uint8Array(views * 3 * AREA);
  const vectors = (count: number): Float32Array => new Float32Array(count * MEANING_WIDTH);
  return {
    before: pixels,
    after: pixels,
    viewNumbers: new Array<number[]>(views).fill(zeros(columns.view)),
    lineNumbers: new Array<number[]>(lines).fill(zeros(columns.line)),
    actionNumbers: zeros(columns.action),
    summaryNumbers: zeros(columns.summary),
    texts: { kind: 'vectors', width: MEANING_WIDTH, lines: vectors(lines), intent: vectors(SUMMARY) },
  };
}
