import { describe, expect, test } from 'vitest';
import { MEANING_WIDTH, PLACES, TONES } from '../../src/core/text/meaning.js';
import { createTextEncoder } from '../../src/model/text-encoder.js';

const PIECES = ['<START>', '<UNKNOWN>', '▁', 'a', 'b', 'c'];
const WIDTH = 384;
const ANSWER_WIDTH = MEANING_WIDTH + TONES.length + PLACES.length + 1;

const tokenizer = new TextEncoder().encode(
  JSON.stringify({
    added_tokens: [],
    normalizer: { type: 'Lowercase' },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }] },
    post_processor: null,
    decoder: null,
    model: { type: 'Unigram', unk_id: 1, vocab: PIECES.map((piece) => [piece, -1]) },
  }),
);

/** Every number of a token's vector is its id: level 8 is half a step above zero. */
function tokenTable(): Uint8Array {
  const bytes = new Uint8Array(PIECES.length * (4 + WIDTH / 2)).fill(0x88);
  new Float32Array(bytes.buffer, 0, PIECES.length).set(PIECES.map((_, id) => 2 * id));
  return bytes;
}

/** An encoder whose vectors start with the sum of the text's ids, and then a 1. */
function open() {
  const passes: number[][] = [];
  async function run(vectors: Float32Array, lengths: number[]) {
    passes.push(lengths);
    const answers = new Float32Array(lengths.length * ANSWER_WIDTH);
    let token = 0;
    lengths.forEach((length, text) => {
      for (let i = 0; i < length; i++) answers[text * ANSWER_WIDTH] += vectors[token++ * WIDTH];
      answers.set([1], text * ANSWER_WIDTH + 1);
      answers[(text + 1) * ANSWER_WIDTH - 1] = -Infinity;
    });
    return answers;
  }
  return { passes, encode: createTextEncoder({ run, tokenizer, tokens: tokenTable() }) };
}

describe('the text encoder', () => {
  test('answers in order, across several passes', async () => {
    const { encode, passes } = open();
    const counts = Array.from({ length: 30 }, (_, i) => i + 1);
    const meanings = await encode(counts.map((count) => 'c'.repeat(count)));
    expect(passes.length).toBeGreaterThan(1);
    counts.forEach((count, i) => expect(meanings[i].vector[0] / meanings[i].vector[1]).toBeCloseTo(2 + 5 * count, 3));
  });

  test('encodes a text once, until thousands of others have pushed it out', async () => {
    const { encode, passes } = open();
    const [first, second] = await encode(['ab', ' ab ']);
    expect(second).toBe(first);
    expect((await encode(['ab']))[0]).toBe(first);
    expect(passes).toHaveLength(1);
    await encode(Array.from({ length: 5000 }, (_, i) => String(i)));
    expect((await encode(['ab']))[0]).not.toBe(first);
  });

  test('reads only the start of a megabyte', async () => {
    const { encode, passes } = open();
    await encode(['abc '.repeat(250_000)]);
    expect(passes).toEqual([[48]]);
  });

  test('calls an empty text plain content, without a pass', async () => {
    const { encode, passes } = open();
    const [meaning] = await encode([' \n']);
    expect(meaning).toMatchObject({ tone: { content: 1, refusal: 0 }, place: { own: 1 }, foreign: 0 });
    expect(meaning.vector).toEqual(new Float32Array(MEANING_WIDTH));
    expect(passes).toEqual([]);
  });

  test('calls an unknown script foreign, but not unknown symbols', async () => {
    const meanings = await open().encode(['შენახვა', 'abc 🎉🎉🎉🎉']);
    expect(meanings.map(({ foreign }) => foreign)).toEqual([1, 0]);
  });

  test('refuses a token table that was cut short', () => {
    const parts = { run: () => Promise.reject(), tokenizer, tokens: tokenTable().subarray(1) };
    expect(() => createTextEncoder(parts)).toThrow(/token table is damaged/);
  });
});
