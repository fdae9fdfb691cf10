import { Tokenizer } from '@huggingface/tokenizers';
import { MEANING_WIDTH, PLACES, TONES, type Encode, type Meaning } from '../core/text/meaning.js';
import type { Feeds, Network } from './network.js';

// These follow training/text.
const TOKEN_WIDTH = 384;
const MOST_TOKENS = 48;
const START = 0;
const HIDDEN = -1e4;
const ANSWER_WIDTH = MEANING_WIDTH + TONES.length + PLACES.length + 1;

const MOST_CHARACTERS = 240;
/** Attention's cost grows with the square of this. */
const TOKENS_PER_PASS = 128;
/** WebGPU compiles shaders for some shapes, so sizes are rounded up to keep the shapes few. */
const SIZE_STEP = 8;
const REMEMBERED_MEANINGS = 4096;

export interface TextEncoderParts {
  /** `text.onnx` */
  network: Network;
  /** `tokenizer.json` */
  tokenizer: Uint8Array;
  /** `tokens.bin` */
  tokens: Uint8Array;
}

interface Tokenized {
  text: string;
  ids: number[];
}

/** Equation 6. Callers share the meanings that it returns, and must not change them. */
export function createTextEncoder(parts: TextEncoderParts): Encode {
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(parts.tokenizer)) as object, {});
  const table = new TokenTable(parts.tokens);
  const remembered = new Map<string, Meaning>();

  function remember(text: string, meaning: Meaning): void {
    remembered.delete(text);
    remembered.set(text, meaning);
    if (remembered.size > REMEMBERED_MEANINGS) remembered.delete(remembered.keys().next().value!);
  }

  return async (texts) => {
    const cut = texts.map((text) => text.trim().slice(0, MOST_CHARACTERS));
    const meanings = new Map<string, Meaning>();
    const fresh: Tokenized[] = [];
    for (const text of new Set(cut)) {
      const known = remembered.get(text);
      const ids = known ? [] : tokenizer.encode(text).ids;
      if (ids.length > 0) fresh.push({ text, ids: [START, ...ids].slice(0, MOST_TOKENS) });
      else meanings.set(text, known ?? emptyMeaning());
    }
    for (const pass of intoPasses(fresh)) {
      const { answers } = await parts.network.run(toFeeds(pass, table));
      pass.forEach(({ text }, i) => {
        const meaning = toMeaning(answers.subarray(i * ANSWER_WIDTH, (i + 1) * ANSWER_WIDTH));
        meanings.set(text, { ...meaning, foreign: Math.max(meaning.foreign, unknownScript(text, tokenizer)) });
      });
    }
    for (const [text, meaning] of meanings) remember(text, meaning);
    return cut.map((text) => meanings.get(text)!);
  };
}

/** A float32 scale for each token, then its vector at four bits a number. It stays packed, and off the GPU. */
class TokenTable {
  private readonly bytes: DataView;
  private readonly count: number;

  constructor(bytes: Uint8Array) {
    this.bytes = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.count = bytes.length / (4 + TOKEN_WIDTH / 2);
    if (!Number.isInteger(this.count)) {
      throw new Error(`The text encoder's token table is damaged: ${bytes.length} bytes are not whole rows.`);
    }
  }

  write(id: number, into: Float32Array, at: number): void {
    const scale = this.bytes.getFloat32(4 * id, true);
    const row = 4 * this.count + (id * TOKEN_WIDTH) / 2;
    for (let i = 0; i < TOKEN_WIDTH; i += 2) {
      const pair = this.bytes.getUint8(row + i / 2);
      into[at + i] = ((pair & 15) - 7.5) * scale;
      into[at + i + 1] = ((pair >> 4) - 7.5) * scale;
    }
  }
}

function intoPasses(texts: Tokenized[]): Tokenized[][] {
  const passes: Tokenized[][] = [];
  let room = 0;
  for (const text of texts) {
    if (text.ids.length > room) {
      passes.push([]);
      room = TOKENS_PER_PASS;
    }
    passes[passes.length - 1].push(text);
    room -= text.ids.length;
  }
  return passes;
}

/** The texts share one sequence. The mask keeps them apart, and the pooling matrix averages each one's tokens. */
function toFeeds(texts: Tokenized[], table: TokenTable): Feeds {
  const roundUp = (size: number) => Math.ceil(size / SIZE_STEP) * SIZE_STEP;
  const length = roundUp(texts.reduce((sum, { ids }) => sum + ids.length, 0));
  const rows = roundUp(texts.length);
  const vectors = new Float32Array(length * TOKEN_WIDTH);
  const positions = new Int32Array(length);
  const mask = new Float32Array(length * length).fill(HIDDEN);
  const pooling = new Float32Array(rows * length);
  let start = 0;
  for (const [row, { ids }] of texts.entries()) {
    for (const [position, id] of ids.entries()) {
      const token = start + position;
      table.write(id, vectors, token * TOKEN_WIDTH);
      positions[token] = position;
      mask.fill(0, token * length + start, token * length + start + ids.length);
      pooling[row * length + token] = 1 / ids.length;
    }
    start += ids.length;
  }
  return {
    vectors: { data: vectors, dims: [1, length, TOKEN_WIDTH] },
    positions: { data: positions, dims: [1, length] },
    mask: { data: mask, dims: [1, 1, length, length] },
    pooling: { data: pooling, dims: [rows, length] },
  };
}

function toMeaning(answer: Float32Array): Meaning {
  const named = <Name extends string>(names: readonly Name[], start: number) =>
    Object.fromEntries(names.map((name, i) => [name, answer[start + i]])) as Record<Name, number>;
  return {
    vector: answer.slice(0, MEANING_WIDTH),
    tone: named(TONES, MEANING_WIDTH),
    place: named(PLACES, MEANING_WIDTH + TONES.length),
    foreign: answer[ANSWER_WIDTH - 1],
  };
}

function emptyMeaning(): Meaning {
  const meaning = toMeaning(new Float32Array(ANSWER_WIDTH));
  meaning.tone.content = meaning.place.own = 1;
  return meaning;
}

/** The network has not met most scripts that it lacks. This is 1 once half of the letters are outside the vocabulary. */
function unknownScript(text: string, tokenizer: Tokenizer): number {
  const letters = text.normalize('NFKC').toLowerCase().match(/\p{L}/gu) ?? [];
  const unknown = letters.filter((letter) => tokenizer.token_to_id(letter) === undefined);
  return Math.min(1, (2 * unknown.length) / Math.max(letters.length, 1)) ** 2;
}
