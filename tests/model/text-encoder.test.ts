import { describe, expect, test } from 'vitest';
import { MEANING_WIDTH, PLACES, TONES } from '../../src/core/text/meaning.js';
import type { Feeds, Network } from '../../src/model/network.js';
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

/** An encoder whose vectors start with the mean id of the text's tokens. */
function open() {
  const passes: Feeds[] = [];
  const network: Network = {
    run(feeds) {
      passes.push(feeds);
      const [rows, length] = feeds.pooling.dims;
      const answers = new Float32Array(rows * ANSWER_WIDTH);
      feeds.pooling.data.forEach((share, i) => {
        answers[Math.floor(i / length) * ANSWER_WIDTH] += share * feeds.vectors.data[(i % length) * WIDTH];
      });
      return Promise.resolve({ answers });
    },
    close: () => Promise.resolve(),
  };
  return { passes, encode: createTextEncoder({ network, tokenizer, tokens: tokenTable() }) };
}

describe('the text encoder', () => {
  test('answers in order, across several passes', async () => {
    const { encode, passes } = open();
    const counts = Array.from({ length: 30 }, (_, i) => i + 1);
    const meanings = await encode(counts.map((count) => 'c'.repeat(count)));
    expect(passes.length).toBeGreaterThan(1);
    counts.forEach((count, i) => expect(meanings[i].vector[0]).toBeCloseTo((2 + 5 * count) / (2 + count), 4));
  });

  test('keeps the texts of one pass apart', async () => {
    const { encode, passes } = open();
    await encode(['a', 'bc']);
    const { positions, mask } = passes[0];
    const seenBy = (token: number) => [...mask.data.subarray(8 * token, 8 * token + 8)].map((bias) => +(bias === 0));
    expect([...positions.data]).toEqual([0, 1, 2, 0, 1, 2, 3, 0]);
    expect(seenBy(0)).toEqual([1, 1, 1, 0, 0, 0, 0, 0]);
    expect(seenBy(6)).toEqual([0, 0, 0, 1, 1, 1, 1, 0]);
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
    expect(passes.map(({ positions }) => positions.data.length)).toEqual([48]);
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
    const parts = { network: {} as Network, tokenizer, tokens: tokenTable().subarray(1) };
    expect(() => createTextEncoder(parts)).toThrow(/token table is damaged/);
  });
});
