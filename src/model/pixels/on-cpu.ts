// `Critic.forward` of training/model.py on the integer kernels. The layers have the names that they have there.
import { PIXEL_SCHEMA } from '../../core/features/columns.js';
import { VIEW_SIZE } from '../../core/features/views.js';
import { dot } from '../../core/text/meaning.js';
import { sigmoid, softmax } from '../../core/verdict/calibration.js';
import { windowOn } from '../encoders/layer.js';
import type { StoredGraph } from '../encoders/weights.js';
import {
  forVerdict,
  FRAME_NUMBERS,
  framesOf,
  HEADS,
  scaleTask,
  vectorsOf,
  type RunPixels,
  type Tables,
} from './inputs.js';
import { joined, NamedLayers, sum, times, weighted, type Row } from './rows.js';

const IS_OF_AIM = PIXEL_SCHEMA.columns.summary.map((name) => name.startsWith('aim.'));
const square = (side: number, channels: number, kernel: number, stride: number, pad: number) =>
  windowOn(
    { height: side, width: side, channels },
    { down: kernel, across: kernel, stride, gap: 1, padTop: pad, padLeft: pad },
  );
const STAGES: Parameters<NamedLayers['encode']>[1] = [
  ['encoder.convolutions.0', square(VIEW_SIZE, 3, 4, 4, 0)],
  ['encoder.convolutions.3', square(VIEW_SIZE / 4, 32, 3, 2, 1)],
];

const scaled = (row: Row, factor: number): Row => row.map((value) => value * factor);

function embed(layers: NamedLayers, table: string, rows: number[][]): Row[] {
  const [offset, scale] = ['offset', 'scale'].map((name) => layers.vector(`standardise.${table}.${name}`));
  return layers.mlp(
    `embed.${table}`,
    rows.map((row) => times(sum(Float32Array.from(row), offset), scale)),
  );
}

/** Equations 1 to 4. */
function differenceOf(layers: NamedLayers, tables: Tables, places: Row[]) {
  const frames = framesOf(tables);
  const maps = Array.from({ length: 2 * places.length }, (_, i) =>
    frames.subarray(i * FRAME_NUMBERS, (i + 1) * FRAME_NUMBERS),
  );
  const features = layers.encode(maps, STAGES, 'encoder.project');
  const after = places.map((_, view) => features[2 * view + 1]);
  const delta = layers
    .mlp('encoder.gate', places)
    .map((gate, view) => gate.map((logit, i) => sigmoid(logit) * (after[view][i] - features[2 * view][i])));
  const magnitude = delta.map((row) => Math.sqrt(dot(row, row)));
  const [sharpness] = layers.vector('encoder.sharpness');
  return { after, delta, magnitude, alpha: softmax(magnitude.map((value) => value * sharpness)) };
}

/** Pooled by alpha. */
function crossAttend(layers: NamedLayers, views: Row[], context: Row[], alpha: number[]): Row {
  const [keys, values] = ['key', 'value'].map((name) => layers.linear(`cross_attention.${name}`, context));
  const size = keys[0].length / HEADS;
  const queries = layers.linear('cross_attention.query', views);
  const heads = Array.from({ length: HEADS }, (_, head) => {
    const part = (row: Row): Row => row.subarray(head * size, (head + 1) * size);
    const [ownKeys, ownValues] = [keys.map(part), values.map(part)];
    const weights = queries.map(part).map((query) => softmax(ownKeys.map((key) => dot(query, key) / Math.sqrt(size))));
    return weighted(
      weights.map((each) => weighted(ownValues, each)),
      alpha,
    );
  });
  return layers.linear('cross_attention.out', [joined(...heads)])[0];
}

function transform(layers: NamedLayers, tokens: Row[]): Row[] {
  const updated = (updates: Row[]): Row[] => tokens.map((token, i) => sum(token, updates[i]));
  for (let depth = 0, block; layers.has(`${(block = `spatial_attention.${depth}`)}.attention.out`); depth++) {
    const normed = layers.normalise(`${block}.first_norm`, tokens);
    const parts = ['query', 'key', 'value'].map((name) => layers.linear(`${block}.attention.${name}`, normed));
    const mixed = layers.attend(parts, HEADS);
    tokens = updated(layers.linear(`${block}.attention.out`, mixed));
    tokens = updated(layers.mlp(`${block}.feed_forward`, layers.normalise(`${block}.second_norm`, tokens)));
  }
  return tokens;
}

/** Equations 8 to 10. */
function headsOf(layers: NamedLayers, z: Row, { actionNumbers, summaryNumbers, texts }: Tables): Row {
  const once = (name: string, row: Row): Row => layers.mlp(name, [row])[0];
  const [target, , task] = vectorsOf(texts.intent);
  const aim = joined(
    summaryNumbers.filter((_, i) => IS_OF_AIM[i]),
    scaleTask('action', actionNumbers, 0),
  );
  const judged = sum(z, once('words.aim', scaled(aim, 3)));
  const along = joined(z, scaled(joined(actionNumbers), 3), task, scaled(times(task, target), 16));
  const progress = Math.tanh(once('progress', z)[0] + once('words.advance', along)[0]);
  return joined(once('success', judged), [progress], once('outcome', judged));
}

export function pixelsOnCpu(graph: StoredGraph): RunPixels {
  const layers = new NamedLayers(graph);
  return async (tables) => {
    const { action, lines, intent } = forVerdict(tables);
    const places = embed(layers, 'view', tables.viewNumbers);
    const [acted] = embed(layers, 'action', [action]);
    const words = layers.linear('text.project', [...intent, ...vectorsOf(tables.texts.lines)]);
    const context = words.splice(0, intent.length).map((row, i) => sum(row, layers.vector(`text_kinds.${i}`), acted));
    const { after, delta, magnitude, alpha } = differenceOf(layers, tables, places);

    const summary = sum(embed(layers, 'summary', [tables.summaryNumbers])[0], context[0]);
    const seen = layers.linear(
      'project',
      delta.map((row, i) => joined(row, after[i])),
    );
    const views = seen.map((row, i) => sum(row, places[i], summary));
    const read = embed(layers, 'line', lines).map((row, i) => sum(row, words[i], context[0]));
    const tokens = transform(layers, [summary, ...views, ...read]);
    const pooled = sum(crossAttend(layers, views, context, alpha), weighted(tokens, [1, ...alpha]));
    const signs = layers.mlp('signs', tokens.slice(1)).map((row) => row.map(sigmoid));
    const strongest = signs[0].map((_, sign) => Math.max(...signs.map((row) => row[sign])));
    const z = sum(layers.normalise('norm', [pooled])[0], layers.linear('strongest_signs', [strongest])[0]);
    return joined(headsOf(layers, z, tables), alpha, magnitude, ...signs);
  };
}
