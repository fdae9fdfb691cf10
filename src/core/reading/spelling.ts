import { ALPHABET, CYRILLIC, LATIN, UNREADABLE } from './alphabet.js';

const LONGEST = 4;
const LEVELS_IN_LOG = 2;
const SHORTER_CONTEXT = -1.2;
const UNSEEN = -12;
/** About what a letter of real text costs, given back so that spelling neither adds letters nor drops them. */
const USUAL_COST = 2.3;
const BITS = 7;
const [BOUNDARY, DIGIT] = [ALPHABET.indexOf(' '), ALPHABET.indexOf('0')];
/** All digits count as one symbol, and whatever stands between words as another. */
const SYMBOLS = [...ALPHABET].map((letter, kind) =>
  (LATIN + CYRILLIC + UNREADABLE).includes(letter) ? kind : /\d/.test(letter) ? DIGIT : BOUNDARY,
);

/** The last few symbols of a word, packed into one number. */
export type Context = number;
export const WORD_START: Context = BOUNDARY;

/** How usual a letter is after those before it in its word, which tells l from I, and Latin from Cyrillic twins. */
export class Spelling {
  private readonly levels = new Map<number, number>();

  /** For each level of rarity, its runs of up to four symbols, with a comma after each. */
  constructor(runsByLevel: string[]) {
    const kinds = new Map([...ALPHABET].map((letter, kind) => [letter.charCodeAt(0), kind]));
    runsByLevel.forEach((runs, level) => {
      for (let i = 0, key = 0; i < runs.length; i++) {
        if (runs[i] === ',') this.levels.set(key, level);
        key = runs[i] === ',' ? 0 : (key << BITS) | kinds.get(runs.charCodeAt(i))!;
      }
    });
  }

  /** As a natural log. Only letters gain by being usual: no number is likelier than another. */
  fit(context: Context, kind: number): number {
    const symbol = SYMBOLS[kind];
    if (symbol === context % (1 << BITS) && (symbol === BOUNDARY || symbol === DIGIT)) return 0;
    const fit = this.logChance((context << BITS) | symbol) + USUAL_COST;
    return symbol === BOUNDARY || symbol === DIGIT ? Math.min(fit, 0) : fit;
  }

  private logChance(run: number): number {
    let backedOff = 0;
    for (let length = LONGEST; length > 0; length--) {
      const key = run & ((1 << (BITS * length)) - 1);
      if (key >> (BITS * (length - 1)) === 0) continue;
      const level = this.levels.get(key);
      if (level !== undefined) return backedOff - level / LEVELS_IN_LOG;
      backedOff += SHORTER_CONTEXT;
    }
    return UNSEEN;
  }
}

export function after(context: Context, kind: number): Context {
  const symbol = SYMBOLS[kind];
  return symbol === BOUNDARY ? WORD_START : ((context << BITS) | symbol) & ((1 << (BITS * (LONGEST - 1))) - 1);
}
