// Small layers over rows of numbers, by the names that a graph gives their weights.
import { Workspace } from '../../core/simd/workspace.js';
import { Layer, type Window } from '../encoders/layer.js';
import type { StoredGraph } from '../encoders/weights.js';

export type Row = Float32Array;

export function sum(first: Row, ...others: Row[]): Row {
  const total = first.slice();
  for (const other of others) for (let i = 0; i < total.length; i++) total[i] += other[i];
  return total;
}

export function times(row: Row, factors: ArrayLike<number>): Row {
  const product = row.slice();
  for (let i = 0; i < product.length; i++) product[i] *= factors[i];
  return product;
}

export function weighted(rows: Row[], weights: number[]): Row {
  const total = new Float32Array(rows[0].length);
  weights.forEach((weight, row) => {
    for (let i = 0; i < total.length; i++) total[i] += weight * rows[row][i];
  });
  return total;
}

export function joined(...parts: ArrayLike<number>[]): Row {
  const row = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (row.set(part, at), at + part.length), 0);
  return row;
}

export class NamedLayers {
  private readonly space = new Workspace();
  private readonly layers = new Map<string, Layer>();
  private readonly vectors = new Map<string, Row>();

  constructor(graph: StoredGraph) {
    for (const name of graph.names) {
      const layer = /^(.*)\.weight(?:\.int8)?$/.exec(name)?.[1];
      const weights = layer && graph.weights(`${layer}.weight`);
      if (weights && weights.dims.length > 1) {
        const biases = graph.has(`${layer}.bias`) ? graph.floats(`${layer}.bias`) : new Float32Array(weights.dims[0]);
        this.layers.set(layer, new Layer(this.space, weights, biases));
      } else if (name.includes('.') && !name.endsWith('.weight.scale')) this.vectors.set(name, graph.floats(name));
    }
  }

  has(layer: string): boolean {
    return this.layers.has(layer);
  }

  vector(name: string): Row {
    return this.vectors.get(name)!;
  }

  linear(name: string, rows: Row[]): Row[] {
    const layer = this.layers.get(name)!;
    return this.through(rows, layer.inputs, layer.outputs, (given) => layer.apply(given, rows.length));
  }

  mlp(name: string, rows: Row[]): Row[] {
    const [first, last] = [this.layers.get(`${name}.0`)!, this.layers.get(`${name}.2`)!];
    return this.through(rows, first.inputs, last.outputs, (given) =>
      last.apply(first.apply(given, rows.length, { hasRelu: true }), rows.length),
    );
  }

  /** Convolutions with their ReLUs, and then a linear layer over each whole map. */
  encode(maps: Row[], stages: [name: string, Window][], name: string): Row[] {
    const last = this.layers.get(name)!;
    return this.through(maps, maps[0].length, last.outputs, (given) => {
      for (const [stage, window] of stages)
        given = this.layers.get(stage)!.convolve(given, maps.length, window, { hasRelu: true });
      return last.apply(given, maps.length);
    });
  }

  normalise(name: string, rows: Row[]): Row[] {
    const { space } = this;
    const [gains, biases] = [this.vector(`${name}.weight`), this.vector(`${name}.bias`)];
    return this.through(rows, gains.length, gains.length, (given) => {
      space.kernels.normalise(given, rows.length, gains.length, space.put(gains), space.put(biases));
      return given;
    });
  }

  /** Self-attention. */
  attend([queries, keys, values]: Row[][], heads: number): Row[] {
    const { space } = this;
    const [tokens, width] = [queries.length, queries[0].length];
    const rows = queries.map((query, i) => joined(query, keys[i], values[i]));
    return this.through(rows, 3 * width, width, (given) => {
      const out = space.reserve(4 * tokens * width);
      space.kernels.attend(given, tokens, width, heads, space.reserve(4 * tokens), out);
      return out;
    });
  }

  private through(rows: Row[], inputs: number, outputs: number, work: (given: number) => number): Row[] {
    const { space } = this;
    const all = space.briefly(() => {
      const given = space.reserve(4 * rows.length * inputs);
      const table = space.view(Float32Array, given, rows.length * inputs);
      if (rows[0].length < inputs) table.fill(0);
      rows.forEach((row, i) => table.set(row, i * inputs));
      const out = work(given);
      return space.view(Float32Array, out, rows.length * outputs).slice();
    });
    return rows.map((_, i) => all.subarray(i * outputs, (i + 1) * outputs));
  }
}
