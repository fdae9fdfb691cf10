import { VIEW_SIZE } from '../../core/features/views.js';
import { asBatch, tableOf, type Feeds } from '../network.js';
import type { Tables } from './inputs.js';

/** For the graphs of input 1, of the ablations and of other widths. Names and shapes follow `training/inputs.py`. */
export function tracedFeeds(input: Tables): Feeds {
  const pixels = (channels: Uint8Array): Feeds[string] => ({
    data: new Float32Array(channels),
    dims: [input.viewNumbers.length, 3, VIEW_SIZE, VIEW_SIZE],
  });
  const table = (rows: number[][]): Feeds[string] => asBatch(tableOf(rows));
  const { kind, width, lines, intent } = input.texts;
  const texts = (data: typeof lines): Feeds[string] => ({ data, dims: [1, data.length / width, width] });
  return {
    before: pixels(input.before),
    after: pixels(input.after),
    view_numbers: table(input.viewNumbers),
    line_numbers: table(input.lineNumbers),
    [`line_${kind}`]: texts(lines),
    action_numbers: table([input.actionNumbers]),
    summary_numbers: table([input.summaryNumbers]),
    [`intent_${kind}`]: texts(intent),
  };
}
