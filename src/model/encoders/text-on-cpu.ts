// The graph of training/fused/text.py on the integer kernels.
import type { Address } from '../../core/simd/kernels.js';
import { Workspace } from '../../core/simd/workspace.js';
import { Layer } from './layer.js';
import { ANSWER_WIDTH, HEADS, TOKEN_WIDTH as WIDTH, type TextPass } from './text-pass.js';
import { StoredGraph } from './weights.js';

const ROW_BYTES = 4 * WIDTH;

type Norm = [gains: Address, biases: Address];
type Block = Record<'attention' | 'merge' | 'widen' | 'narrow', Layer> & Record<'firstNorm' | 'lastNorm', Norm>;

interface Encoder extends Record<'meaning' | 'hidden' | 'labels', Layer> {
  positions: Float32Array;
  norm: Norm;
  blocks: Block[];
}

function readEncoder(graph: StoredGraph, space: Workspace): Encoder {
  const layer = (name: string): Layer =>
    new Layer(space, graph.weights(`${name}.weight`), graph.floats(`${name}.bias`));
  const norm = (name: string): Norm => [
    space.put(graph.floats(`${name}.weight`)),
    space.put(graph.floats(`${name}.bias`)),
  ];
  const blocks: Block[] = [];
  for (let name; graph.has(`${(name = `encoder.layers.${blocks.length}`)}.attention.bias`);) {
    blocks.push({
      attention: layer(`${name}.attention`),
      merge: layer(`${name}.merge`),
      widen: layer(`${name}.widen`),
      narrow: layer(`${name}.narrow`),
      firstNorm: norm(`${name}.attention_norm`),
      lastNorm: norm(`${name}.output_norm`),
    });
  }
  return {
    positions: graph.floats('encoder.positions'),
    norm: norm('encoder.norm'),
    blocks,
    meaning: layer('meaning'),
    hidden: layer('hidden'),
    labels: layer('labels'),
  };
}

function placed(vectors: Float32Array, lengths: number[], positions: Float32Array): Float32Array {
  const sums = new Float32Array(vectors.length);
  let at = 0;
  for (const length of lengths) for (let i = 0; i < length * WIDTH; i++, at++) sums[at] = vectors[at] + positions[i];
  return sums;
}

function meansOf(states: Float32Array, lengths: number[]): Float32Array {
  const means = new Float32Array(lengths.length * WIDTH);
  let at = 0;
  lengths.forEach((length, text) => {
    for (let token = 0; token < length; token++)
      for (let i = text * WIDTH; i < (text + 1) * WIDTH; i++) means[i] += states[at++] / length;
  });
  return means;
}

export function textOnCpu(bytes: Uint8Array): TextPass {
  const space = new Workspace();
  const { kernels } = space;
  const encoder = readEncoder(new StoredGraph(bytes), space);

  function transform(block: Block, states: Address, lengths: number[], tokens: number): Address {
    const asked = block.attention.apply(states, tokens);
    const [mixed, scores] = [space.reserve(tokens * ROW_BYTES), space.reserve(4 * tokens)];
    let first = 0;
    for (const length of lengths) {
      kernels.attend(asked + 3 * first * ROW_BYTES, length, WIDTH, HEADS, scores, mixed + first * ROW_BYTES);
      first += length;
    }
    const attended = block.merge.apply(mixed, tokens, { residual: states });
    kernels.normalise(attended, tokens, WIDTH, ...block.firstNorm);
    const hidden = block.widen.apply(attended, tokens);
    kernels.gelu(hidden, tokens * block.widen.outputs);
    const out = block.narrow.apply(hidden, tokens, { residual: attended });
    kernels.normalise(out, tokens, WIDTH, ...block.lastNorm);
    return out;
  }

  function answer(means: Address, texts: number): Float32Array {
    const { meaning, hidden, labels } = encoder;
    const units = hidden.apply(means, texts);
    kernels.gelu(units, texts * hidden.outputs);
    const [meanings, logits] = [meaning.apply(means, texts), labels.apply(units, texts)];
    const rowOf = (rows: Address, { outputs }: Layer, text: number): Float32Array =>
      space.view(Float32Array, rows + 4 * text * outputs, outputs);
    const answers = new Float32Array(texts * ANSWER_WIDTH);
    for (let text = 0; text < texts; text++) {
      answers.set(rowOf(meanings, meaning, text), text * ANSWER_WIDTH);
      answers.set(rowOf(logits, labels, text), text * ANSWER_WIDTH + meaning.outputs);
    }
    return answers;
  }

  return async (vectors, lengths) =>
    space.briefly(() => {
      const tokens = vectors.length / WIDTH;
      const states = space.put(placed(vectors, lengths, encoder.positions));
      const floatsAt = (address: Address): Float32Array => space.view(Float32Array, address, vectors.length);
      kernels.normalise(states, tokens, WIDTH, ...encoder.norm);
      for (const block of encoder.blocks) {
        space.briefly(() => {
          const next = transform(block, states, lengths, tokens);
          floatsAt(states).set(floatsAt(next));
        });
      }
      return answer(space.put(meansOf(floatsAt(states), lengths)), lengths.length);
    });
}
