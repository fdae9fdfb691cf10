// Lays a step out for the graph of training/fused/pixels.py, and reads its answer back.
import { PIXEL_SCHEMA } from '../../core/features/columns.js';
import { MOST_PASSAGES } from '../../core/features/passages.js';
import { MOST_VIEWS, VIEW_SIZE } from '../../core/features/views.js';
import { FIRST_ALPHA, SIGNS } from '../../core/verdict/verdict.js';
import { tableOf, type Feeds, type Network } from '../network.js';
import { blankTables, forVerdict, framesOf, HEADS, vectorsOf, type RunPixels, type Tables } from './inputs.js';
import { joined, sum, times } from './rows.js';

const { columns } = PIXEL_SCHEMA;
const EXCLUDED = -1e4;
/** The rows of `others` begin with the intent's three, and these are also the kinds of row. */
const [SUMMARY, FIRST_LINE] = [3, 4];
/** Every step is padded to one shape, and so needs the same shaders. They like whole vectors of rows. */
const OTHERS = FIRST_LINE + 4 * Math.ceil(MOST_PASSAGES / 4);
const TOKENS = MOST_VIEWS + OTHERS;

/** Every query of every head may see the same keys. */
function maskOf(queries: number, seen: boolean[]): Feeds[string] {
  const row = Float32Array.from(seen, (isSeen) => (isSeen ? 0 : EXCLUDED));
  return { ...tableOf(new Array<Float32Array>(queries).fill(row), queries), dims: [1, 1, queries, seen.length] };
}

const between = (first: number, end: number, length: number): boolean[] =>
  Array.from({ length }, (_, row) => row >= first && row < end);
const flags = (rows: boolean[], dims: number[]): Feeds[string] => ({ data: Float32Array.from(rows, Number), dims });

function feedsOf(tables: Tables): Feeds {
  const { viewNumbers, actionNumbers, summaryNumbers, texts } = tables;
  const { action, lines, intent } = forVerdict(tables);
  const [[target, , task], lineWords] = [vectorsOf(texts.intent), vectorsOf(texts.lines)];
  const [noLine, noSummary] = [columns.line, columns.summary].map(({ length }) => new Float32Array(length));
  const kind = (index: number): number[] => between(index, index + 1, FIRST_LINE + 1).map(Number);
  const others = [
    ...intent.map((words, i) => joined(noLine, action, noSummary, words, kind(i))),
    joined(noLine, action, summaryNumbers, target, kind(SUMMARY)),
    ...lines.map((line, i) => joined(line, action, noSummary, sum(lineWords[i], target), kind(FIRST_LINE))),
  ];
  const views = viewNumbers.map((view) => joined(view, action, summaryNumbers, target));
  const realViews = between(0, views.length, MOST_VIEWS);
  return {
    frames: { data: framesOf(tables, MOST_VIEWS), dims: [2 * MOST_VIEWS, VIEW_SIZE, VIEW_SIZE, 3] },
    views: tableOf(views, MOST_VIEWS),
    others: tableOf(others, OTHERS),
    step: tableOf([joined(actionNumbers, summaryNumbers, task, times(task, target))], 1),
    view_mask: { ...maskOf(1, realViews), dims: [1, MOST_VIEWS] },
    cross_mask: maskOf(HEADS * MOST_VIEWS, between(0, SUMMARY, OTHERS)),
    mask: maskOf(HEADS * TOKENS, [...realViews, ...between(SUMMARY, others.length, OTHERS)]),
    summary_row: flags(between(SUMMARY, FIRST_LINE, OTHERS), [1, OTHERS]),
    signed_rows: flags([...realViews, ...between(FIRST_LINE, others.length, OTHERS)], [TOKENS, 1]),
  };
}

function withoutPadding(answer: Float32Array, { viewNumbers, lineNumbers }: Tables): Float32Array {
  const part = (start: number, length: number): Float32Array => answer.subarray(start, start + length);
  const firstSign = FIRST_ALPHA + 2 * MOST_VIEWS;
  return joined(
    [answer[0], Math.tanh(answer[1])],
    answer.subarray(2, FIRST_ALPHA + viewNumbers.length),
    part(FIRST_ALPHA + MOST_VIEWS, viewNumbers.length),
    part(firstSign, SIGNS * viewNumbers.length),
    part(firstSign + SIGNS * (MOST_VIEWS + FIRST_LINE), SIGNS * lineNumbers.length),
  );
}

/** Resolves once it has run, so that no later run waits for a shader. */
export async function pixelsOnGpu(network: Network): Promise<RunPixels> {
  const run: RunPixels = async (tables) => withoutPadding((await network.run(feedsOf(tables))).answer, tables);
  await run(blankTables(1, 1));
  return run;
}
