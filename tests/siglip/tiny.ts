import { cp, mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkpointIn } from '../../lab/siglip/checkpoint.js';
import { writeTensorFile } from '../../lab/siglip/tensor-file.js';

export const scratchFolder = () => mkdtemp(join(tmpdir(), 'viscritic-siglip-'));

const PIECES = ['<pad>', '</s>', '<unk>', '▁', ...'abcdefghijklmnopqrstuvwxyz'];
const TOKENIZER = {
  version: '1.0',
  added_tokens: [{ id: 1, content: '</s>', special: true, normalized: false }],
  normalizer: { type: 'Lowercase' },
  pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always' },
  post_processor: {
    type: 'TemplateProcessing',
    single: [{ Sequence: { id: 'A', type_id: 0 } }, { SpecialToken: { id: '</s>', type_id: 0 } }],
    special_tokens: { '</s>': { id: '</s>', ids: [1], tokens: ['</s>'] } },
  },
  decoder: null,
  model: { type: 'Unigram', unk_id: 2, vocab: PIECES.map((piece) => [piece, -1]) },
};

/** Like so400m's, its patch is 14 px, its picture is no whole number of them, and its rows end in a part of a block. */
export const NARROW = { width: 48, hidden: 72, layers: 2, patch: 14 };
/** As wide as SigLIP-base, so that the shipped head can read it. */
export const SHALLOW = { width: 768, hidden: 32, layers: 1, patch: 4 };

/** Writes a SigLIP checkpoint with random weights. */
export async function writeTinyCheckpoint(folder: string, { width, hidden, layers, patch }: typeof NARROW) {
  const tensors = {};
  let seed = 1;
  function add(name: string, shape: number[], mean = 0, spread = 0.3) {
    const values = new Float32Array(shape.reduce((product, size) => product * size));
    for (let i = 0; i < values.length; i++) {
      seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
      values[i] = mean + (spread * seed) / 2 ** 31;
    }
    tensors[name] = { shape, parts: [values] };
  }
  function linear(prefix: string, rows: number, ...columns: number[]) {
    add(`${prefix}weight`, [rows, ...columns], 0, 2 / Math.sqrt(columns.reduce((product, size) => product * size)));
    add(`${prefix}bias`, [rows]);
  }
  function norm(name: string) {
    add(`${name}.weight`, [width], 1);
    add(`${name}.bias`, [width]);
  }
  function mlp(name: string) {
    linear(`${name}.fc1.`, hidden, width);
    linear(`${name}.fc2.`, width, hidden);
  }
  for (const tower of ['vision_model', 'text_model']) {
    add(`${tower}.embeddings.position_embedding.weight`, [16, width]);
    for (let number = 0; number < layers; number++) {
      const layer = `${tower}.encoder.layers.${number}`;
      for (const part of ['q', 'k', 'v', 'out']) linear(`${layer}.self_attn.${part}_proj.`, width, width);
      for (const part of [1, 2]) norm(`${layer}.layer_norm${part}`);
      mlp(`${layer}.mlp`);
    }
  }
  add('text_model.embeddings.token_embedding.weight', [PIECES.length, width]);
  norm('text_model.final_layer_norm');
  linear('text_model.head.', width, width);
  linear('vision_model.embeddings.patch_embedding.', width, 3, patch, patch);
  norm('vision_model.post_layernorm');
  add('vision_model.head.probe', [1, 1, width], 0, 2);
  linear('vision_model.head.attention.in_proj_', 3 * width, width);
  linear('vision_model.head.attention.out_proj.', width, width);
  norm('vision_model.head.layernorm');
  mlp('vision_model.head.mlp');

  const shared = { hidden_size: width, intermediate_size: hidden, num_hidden_layers: layers, num_attention_heads: 4 };
  const files = {
    'config.json': {
      model_type: 'siglip',
      vision_config: { ...shared, patch_size: patch, image_size: 4 * patch + 2 },
      text_config: { ...shared, vocab_size: PIECES.length, max_position_embeddings: 16 },
    },
    'tokenizer.json': TOKENIZER,
    'tokenizer_config.json': { eos_token: '</s>', pad_token: '</s>', unk_token: '<unk>' },
  };
  await mkdir(folder, { recursive: true });
  for (const [name, value] of Object.entries(files)) await writeFile(join(folder, name), JSON.stringify(value));
  await writeTensorFile(join(folder, 'model.safetensors'), tensors);
}

/** Writes the shipped head, pinned to another checkpoint. */
export async function writeHead(folder: string, checkpointFolder: string) {
  await cp('public/models/siglip', folder, { recursive: true });
  const manifest = JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'));
  Object.assign(manifest.siglip, await checkpointIn(checkpointFolder), { repository: 'tiny/siglip', revision: 'abc' });
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest));
}
