import { Tokenizer } from '@huggingface/tokenizers';

/** The unknown piece scores this much below the rarest. */
const UNKNOWN_PENALTY = 10;

interface TokenizerFile {
  model: { unk_id: number; vocab: [piece: string, score: number][] };
}

/**
 * A unigram tokenizer. The library finds the words, and they are cut here: its own search first builds a trie of the
 * vocabulary, which costs every thread 60 MB and a third of a second.
 */
export class Pieces {
  private readonly words: Tokenizer;
  private readonly ids = new Map<string, number>();
  private readonly scores: Float64Array;
  private readonly unknown: number;
  private longest = 0;

  constructor(file: Uint8Array) {
    const { model, ...settings } = JSON.parse(new TextDecoder().decode(file)) as TokenizerFile;
    this.unknown = model.unk_id;
    this.words = new Tokenizer({ ...settings, model: { ...model, vocab: model.vocab.slice(0, this.unknown + 1) } }, {});
    this.scores = Float64Array.from(model.vocab, ([, score]) => score);
    this.scores[this.unknown] = this.scores.reduce((a, b) => Math.min(a, b)) - UNKNOWN_PENALTY;
    model.vocab.forEach(([piece], id) => {
      this.ids.set(piece, id);
      this.longest = Math.max(this.longest, piece.length);
    });
  }

  has(piece: string): boolean {
    return this.ids.has(piece);
  }

  /** A run of unknown characters is one piece. */
  of(text: string): number[] {
    const normal = this.words.normalizer!.normalize(text);
    const words: string[] = this.words.pre_tokenizer!.pre_tokenize(normal);
    const ids = words.flatMap((word) => this.likeliest([...word]));
    return ids.filter((id, i) => id !== this.unknown || ids[i - 1] !== id);
  }

  private likeliest(letters: string[]): number[] {
    const paths = [{ score: 0, start: 0, id: -1 }];
    for (let start = 0; start < letters.length; start++) {
      for (let end = start + 1, piece = ''; end <= Math.min(start + this.longest, letters.length); end++) {
        const id = this.ids.get((piece += letters[end - 1])) ?? (end === start + 1 ? this.unknown : undefined);
        if (id === undefined) continue;
        const score = paths[start].score + this.scores[id];
        if (!paths[end] || score > paths[end].score) paths[end] = { score, start, id };
      }
    }
    const ids: number[] = [];
    for (let end = letters.length; end > 0; end = paths[end].start) ids.push(paths[end].id);
    return ids.reverse();
  }
}
