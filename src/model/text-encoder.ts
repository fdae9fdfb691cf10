import { byName } from '../core/features/numbers.js';
import { BLANK_MEANING, dot, MEANING_WIDTH, PLACES, TONES, type Encode, type Meaning } from '../core/text/meaning.js';
import { sigmoid, softmax } from '../core/verdict/calibration.js';
import { Pieces } from './encoders/pieces.js';
import { ANSWER_WIDTH, TOKEN_WIDTH, TOKENS_PER_PASS, type TextPass } from './encoders/text-pass.js';
import { remembering } from './remembering.js';

// These follow training/text.
const MOST_TOKENS = 48;
const START = 0;

const MOST_CHARACTERS = 240;
const REMEMBERED_MEANINGS = 4096;

export interface TextEncoderParts {
  /** `text.onnx` */
  run: TextPass;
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
  const pieces = new Pieces(parts.tokenizer);
  const table = new TokenTable(parts.tokens);

  async function work(texts: string[]): Promise<Meaning[]> {
    const tokenized = texts.map((text) => ({ text, ids: [START, ...pieces.of(text)].slice(0, MOST_TOKENS) }));
    const meanings = new Map<string, Meaning>();
    for (const pass of intoPasses(tokenized.filter(({ ids }) => ids.length > 1))) {
      const answers = await parts.run(
        table.vectorsOf(pass.flatMap(({ ids }) => ids)),
        pass.map(({ ids }) => ids.length),
      );
      pass.forEach(({ text }, i) => {
        const meaning = toMeaning(answers.subarray(i * ANSWER_WIDTH, (i + 1) * ANSWER_WIDTH));
        meanings.set(text, { ...meaning, foreign: Math.max(meaning.foreign, unknownScript(text, pieces)) });
      });
    }
    return texts.map((text) => meanings.get(text) ?? BLANK_MEANING);
  }

  const encode = remembering(REMEMBERED_MEANINGS, String, work);
  return (texts) => encode(texts.map((text) => text.trim().slice(0, MOST_CHARACTERS)));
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

  vectorsOf(ids: number[]): Float32Array {
    const vectors = new Float32Array(ids.length * TOKEN_WIDTH);
    ids.forEach((id, i) => this.write(id, vectors, i * TOKEN_WIDTH));
    return vectors;
  }

  private write(id: number, into: Float32Array, at: number): void {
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

function sharesOf<Name extends string>(names: readonly Name[], logits: Float32Array): Record<Name, number> {
  const shares = softmax([...logits.subarray(0, names.length)]);
  return byName(names, (name) => shares[names.indexOf(name)]);
}

function toMeaning(answer: Float32Array): Meaning {
  const vector = answer.subarray(0, MEANING_WIDTH);
  const length = Math.sqrt(dot(vector, vector));
  return {
    vector: vector.map((value) => value / length),
    tone: sharesOf(TONES, answer.subarray(MEANING_WIDTH)),
    place: sharesOf(PLACES, answer.subarray(MEANING_WIDTH + TONES.length)),
    foreign: sigmoid(answer[ANSWER_WIDTH - 1]),
  };
}

/** The network has not met most scripts that it lacks. This is 1 once half of the letters are outside the vocabulary. */
function unknownScript(text: string, pieces: Pieces): number {
  const letters = text.normalize('NFKC').toLowerCase().match(/\p{L}/gu) ?? [];
  const unknown = letters.filter((letter) => !pieces.has(letter));
  return Math.min(1, (2 * unknown.length) / Math.max(letters.length, 1)) ** 2;
}
