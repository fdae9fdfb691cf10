import { boundsOf } from '../../pixels/plane.js';
import { distanceTo, shareInside } from '../../pixels/rect.js';
import { affordable } from '../../reading/budget.js';
import type { Reader, Reading } from '../../reading/reader.js';
import { toWords, type Words } from '../../text/words.js';
import type { Point, Rect } from '../../types.js';
import { best, type Scene } from '../scene.js';

export interface ShelvedLine extends Reading {
  box: Rect;
  words: Words;
}

/** The budget of each round of a search. Most end with the first. */
const ROUNDS = [700, 1100, 1600];
/** A letter's width, in heights of its line. */
const WIDTHS = { narrow: 0.56, wide: 1.05 };
const WIDE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]/gu;
const LONGEST_LINE = 30;

function shapeOf({ list, joined }: Words): number {
  const wide = joined.match(WIDE)?.length ?? 0;
  const narrow = joined.length - wide;
  return WIDTHS.wide * wide + WIDTHS.narrow * (narrow + (wide > narrow ? 0 : list.length - 1));
}

/** The before frame's lines, which are read only as they are asked for. */
export class Shelf {
  private found?: Rect[];

  constructor(
    private readonly scene: Scene,
    private readonly reader: Reader,
    readonly lines: ShelvedLine[],
  ) {}

  /** Of all lines, read or not. Icons are among them. */
  get boxes(): Rect[] {
    return (this.found ??= this.reader.findLines(this.scene.before, boundsOf(this.scene.before)));
  }

  async read(boxes: Rect[], budget: number): Promise<void> {
    const unread = boxes
      .map((box) => ({ ...box, width: Math.min(box.width, LONGEST_LINE * box.height) }))
      .filter((box) => this.lines.every((line) => shareInside(box, line.box) < 0.8));
    const chosen = affordable(unread, budget);
    if (chosen.length === 0) return;
    const readings = await this.reader.read(chosen.map((box) => ({ plane: this.scene.before, box })));
    this.lines.push(...readings.map((reading, i) => ({ ...reading, box: chosen[i], words: toWords(reading.text) })));
  }

  /** Reads lines that have about the shape of some words, nearest first, until one of them will do. */
  async seek(
    words: Words,
    from: Point | undefined,
    willDo: (line: ShelvedLine) => boolean,
    rounds = ROUNDS.length,
  ): Promise<void> {
    const shape = shapeOf(words);
    const promise = (box: Rect): number => {
      const excess = Math.log(box.width / box.height / shape);
      // A line may hold more than the words, but hardly less.
      return (excess > 0 ? -2.2 : 4) * excess - (from ? Math.log1p(distanceTo(from, box) / 120) : 0);
    };
    let ranked: Rect[] | undefined;
    for (const budget of ROUNDS.slice(0, rounds)) {
      if (this.lines.some(willDo)) return;
      await this.read((ranked ??= best(this.boxes, promise, 90)), budget);
    }
  }
}
