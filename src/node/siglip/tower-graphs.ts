// SigLIP's towers as ONNX graphs without weights. `training/siglip/towers.py` is the same in PyTorch.
import { OnnxGraph, TYPES } from './onnx-graph.js';
import { BLOCK_SIZE, blocksIn, ZERO_POINT } from './quantize.js';
import type { Slice } from './safetensors.js';

/** A checkpoint's `config.json` leaves out whatever has these values. */
const DEFAULT_CONFIG = {
  hidden_size: 768,
  intermediate_size: 3072,
  num_attention_heads: 12,
  num_hidden_layers: 12,
  image_size: 224,
  patch_size: 16,
  vocab_size: 32000,
  max_position_embeddings: 64,
};
type TowerConfig = typeof DEFAULT_CONFIG;

export interface TowerGraph {
  graph: Uint8Array;
  /** What fills the data file, in order. */
  weights: (Slice & { quantized: boolean })[];
}

/** `packed` keeps 8-bit weights in memory. `unpacked` widens the same data file at load: faster on a CPU, and 4 times larger. */
type Storage = 'packed' | 'unpacked';

const NORM_EPSILON = { float: 1e-6 };

export function parseConfig(json: string): Record<'vision' | 'text', TowerConfig> {
  const config = JSON.parse(json) as Record<string, Partial<TowerConfig>>;
  return { vision: { ...DEFAULT_CONFIG, ...config.vision_config }, text: { ...DEFAULT_CONFIG, ...config.text_config } };
}

export const gridOf = (config: TowerConfig): number => Math.floor(config.image_size / config.patch_size);

/** No node does shape arithmetic, so all of them run on a GPU. */
class TowerBuilder {
  readonly graph: OnnxGraph;
  private readonly weights: TowerGraph['weights'] = [];
  private readonly width: number;
  private offset = 0;

  constructor(
    private readonly tower: string,
    private readonly config: TowerConfig,
    private readonly storage: Storage,
  ) {
    this.graph = new OnnxGraph(`${tower}.onnx_data`);
    this.width = config.hidden_size;
  }

  private reserve(length: number): { offset: number; length: number } {
    return { offset: (this.offset += length) - length, length };
  }

  floats(name: string, dims: number[], firstRow = 0): string {
    const [rows, columns = 1] = dims;
    this.weights.push({ name: `${this.tower}.${name}`, rows, columns, firstRow, quantized: false });
    return this.graph.weight('float32', dims, this.reserve(4 * rows * columns));
  }

  /** `prefix` ends where `weight` and `bias` follow. */
  exactLinear(input: string, prefix: string, columns: number): string {
    const parameters = [
      this.floats(`${prefix}weight`, [this.width, columns]),
      this.floats(`${prefix}bias`, [this.width]),
    ];
    return this.graph.node('Gemm', [input, ...parameters], { transB: 1 });
  }

  linear(input: string, prefix: string, { rows = this.width, columns = this.width, firstRow = 0 } = {}): string {
    const { graph } = this;
    const blocks = rows * blocksIn(columns);
    this.weights.push({ name: `${this.tower}.${prefix}weight`, rows, columns, firstRow, quantized: true });
    const bytes = graph.weight('uint8', [rows, blocksIn(columns), BLOCK_SIZE], this.reserve(blocks * BLOCK_SIZE));
    const scales = graph.weight('float32', [rows, blocksIn(columns)], this.reserve(4 * blocks));
    const sizes = { K: columns, N: rows, bits: 8, block_size: BLOCK_SIZE };
    const product =
      this.storage === 'packed'
        ? graph.node('com.microsoft:MatMulNBits', [input, bytes, scales], sizes)
        : graph.node('MatMul', [input, this.unpack(bytes, scales, rows, columns)]);
    return graph.node('Add', [product, this.floats(`${prefix}bias`, [rows], firstRow)]);
  }

  /** Constant, so the runtime works it out once. */
  private unpack(bytes: string, scales: string, rows: number, columns: number): string {
    const { graph } = this;
    const signed = graph.node('Sub', [graph.node('Cast', [bytes], { to: TYPES.float32 }), graph.scalar(ZERO_POINT)]);
    const blocks = graph.node('Mul', [signed, graph.node('Reshape', [scales, graph.shape([rows, -1, 1])])]);
    const padded = graph.node('Reshape', [blocks, graph.shape([rows, -1])]);
    return graph.node('Transpose', [graph.node('Slice', [padded, graph.shape([0, 0]), graph.shape([rows, columns])])]);
  }

  norm(input: string, name: string): string {
    const parameters = ['weight', 'bias'].map((part) => this.floats(`${name}.${part}`, [this.width]));
    return this.graph.node('LayerNormalization', [input, ...parameters], { epsilon: NORM_EPSILON });
  }

  /** One query with a bias of many rows gives a row for each. */
  attend(query: string, key: string, value: string, bias: string): string {
    const { graph, width } = this;
    const heads = this.config.num_attention_heads;
    const split = (tokens: string, perm: number[]): string =>
      graph.node('Transpose', [graph.node('Reshape', [tokens, graph.shape([-1, heads, width / heads])])], { perm });
    const scaled = graph.node('Mul', [query, graph.scalar((width / heads) ** -0.5)]);
    const scores = graph.node('MatMul', [split(scaled, [1, 0, 2]), split(key, [1, 2, 0])]);
    const weights = graph.node('Softmax', [graph.node('Add', [scores, bias])]);
    const mixed = graph.node('MatMul', [weights, split(value, [1, 0, 2])]);
    return graph.node('Reshape', [graph.node('Transpose', [mixed], { perm: [1, 0, 2] }), graph.shape([-1, width])]);
  }

  addFeedForward(tokens: string, norm: string, mlp: string): string {
    const hidden = this.config.intermediate_size;
    const expanded = this.linear(this.norm(tokens, norm), `${mlp}.fc1.`, { rows: hidden });
    const activated = this.graph.node('Gelu', [expanded], { approximate: 'tanh' });
    return this.graph.node('Add', [tokens, this.linear(activated, `${mlp}.fc2.`, { columns: hidden })]);
  }

  encode(embedded: string, positions: number): string {
    const { graph } = this;
    const table = this.floats('embeddings.position_embedding.weight', [positions, this.width]);
    const places = graph.node('Gather', [table, graph.input('position_ids', 'int32', ['tokens'])]);
    const bias = graph.input('attention_bias', 'float32', ['tokens', 'tokens']);
    let tokens = graph.node('Add', [embedded, places]);
    for (let number = 0; number < this.config.num_hidden_layers; number++) {
      const layer = `encoder.layers.${number}`;
      const normed = this.norm(tokens, `${layer}.layer_norm1`);
      const [query, key, value] = ['q', 'k', 'v'].map((part) =>
        this.linear(normed, `${layer}.self_attn.${part}_proj.`),
      );
      const update = this.linear(this.attend(query, key, value, bias), `${layer}.self_attn.out_proj.`);
      tokens = this.addFeedForward(graph.node('Add', [tokens, update]), `${layer}.layer_norm2`, `${layer}.mlp`);
    }
    return tokens;
  }

  pool(tokens: string): string {
    return this.graph.node('MatMul', [this.graph.input('pooling', 'float32', ['sequences', 'tokens']), tokens]);
  }

  finish(output: string, size: number): TowerGraph {
    this.graph.output('pooler_output', output, ['sequences', size]);
    return { graph: this.graph.serialize(), weights: this.weights };
  }
}

export function visionGraph(config: TowerConfig, storage: Storage = 'packed'): TowerGraph {
  const tower = new TowerBuilder('vision_model', config, storage);
  const { graph } = tower;
  const [width, perPatch] = [config.hidden_size, 3 * config.patch_size ** 2];
  const pixels = graph.input('pixel_values', 'float32', ['tokens', perPatch]);
  const centred = graph.node('Sub', [graph.node('Mul', [pixels, graph.scalar(1 / 127.5)]), graph.scalar(1)]);
  const embedded = tower.exactLinear(centred, 'embeddings.patch_embedding.', perPatch);
  const patches = tower.norm(tower.encode(embedded, gridOf(config) ** 2), 'post_layernorm');

  const query = tower.exactLinear(tower.floats('head.probe', [1, width]), 'head.attention.in_proj_', width);
  const [key, value] = [1, 2].map((part) =>
    tower.linear(patches, 'head.attention.in_proj_', { firstRow: part * width }),
  );
  const attended = tower.attend(query, key, value, graph.input('pooling_bias', 'float32', ['sequences', 'tokens']));
  const embedding = tower.addFeedForward(
    tower.linear(attended, 'head.attention.out_proj.'),
    'head.layernorm',
    'head.mlp',
  );
  return tower.finish(graph.node('Concat', [tower.pool(patches), embedding], { axis: 1 }), 2 * width);
}

export function textGraph(config: TowerConfig, storage: Storage = 'packed'): TowerGraph {
  const tower = new TowerBuilder('text_model', config, storage);
  const embedded = tower.graph.input('inputs_embeds', 'float32', ['tokens', config.hidden_size]);
  const tokens = tower.norm(tower.encode(embedded, config.max_position_embeddings), 'final_layer_norm');
  return tower.finish(tower.linear(tower.pool(tokens), 'head.'), config.hidden_size);
}
