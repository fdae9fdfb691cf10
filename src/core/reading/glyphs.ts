import type { Chance } from './chances.js';
import type { Letter } from './decode.js';

/** How far a character's neighbours count beside its shape. */
const CONTEXT_WEIGHT = 0.7;

/** Levels are natural logs. */
export interface GlyphCounts {
  /** The glyph network's classes after the first, which is whatever is no character. */
  names: string;
  /** A digit for each: how much commoner it is in text than in training, in half levels. */
  commonness: string;
  /** A digit for each: its script, or which of Chinese and Japanese alone writes it. */
  groups: string;
  /** By two groups: how much likelier than by chance one follows the other. */
  groupLevels: number[][];
  /** For each: the characters that follow it more often than that, with a space before each higher level. */
  followers: string[];
}

interface Candidate {
  /** Into the lists of `GlyphCounts`. */
  index: number;
  probability: number;
}

/** Names CJK characters by their shapes and, where those leave doubt as with ー and 一, by their neighbours. */
export class GlyphTable {
  constructor(private readonly counts: GlyphCounts) {}

  /** Takes the likely classes of characters that stand side by side. An icon gets no text. */
  name(run: Chance[][]): Letter[] {
    const options = run.map(candidatesOf);
    const chosen = this.likeliestPath(options.filter((candidates) => candidates.length > 0));
    return options.map((candidates) => {
      if (candidates.length === 0) return { text: '', probability: 0 };
      const { index, probability } = chosen.shift()!;
      return { text: this.counts.names[index], probability };
    });
  }

  private likeliestPath(options: Candidate[][]): Candidate[] {
    let paths = [{ score: 0, chosen: [] as Candidate[] }];
    const best = (all: typeof paths): (typeof paths)[number] => all.reduce((a, b) => (b.score > a.score ? b : a));
    for (const candidates of options) {
      paths = candidates.map((candidate) => {
        const { score, chosen } = best(
          paths.map(({ score, chosen }) => ({
            score: score + CONTEXT_WEIGHT * this.level(chosen.at(-1)?.index, candidate.index),
            chosen,
          })),
        );
        return { score: score + Math.log(candidate.probability), chosen: [...chosen, candidate] };
      });
    }
    return best(paths).chosen;
  }

  private level(previous: number | undefined, next: number): number {
    const { names, commonness, groups, groupLevels, followers } = this.counts;
    const alone = Number(commonness[next]) / 2;
    if (previous === undefined) return alone;
    const known = followers[previous].split(' ').findIndex((characters) => characters.includes(names[next]));
    return alone + groupLevels[Number(groups[previous])][Number(groups[next])] + known + 1;
  }
}

function candidatesOf(chances: Chance[]): Candidate[] {
  if (chances[0].kind === 0) return [];
  return chances.flatMap(({ kind, probability }) => (kind === 0 ? [] : { index: kind - 1, probability }));
}
