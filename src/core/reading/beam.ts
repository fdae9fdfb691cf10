import { ALPHABET, CYRILLIC, LATIN, UNREADABLE } from './alphabet.js';
import { likelyClasses, type Chance } from './chances.js';
import { after, WORD_START, type Context, type Spelling } from './spelling.js';

const BEAM_WIDTH = 8;
const LEAST_SHARE = 1e-3;
/** How far spelling counts beside the pixels. */
const SPELLING_WEIGHT = 0.5;
/** As a log. A line seldom changes from one script to another. */
const CHANGE_OF_SCRIPT = -2;
const BLANK = 0;
const SPACE = ALPHABET.indexOf(' ');
/** From 1; 0 for what any script has. */
const SCRIPTS = [...ALPHABET].map(
  (letter) => [LATIN, CYRILLIC, UNREADABLE].findIndex((all) => all.includes(letter)) + 1,
);

/** A class of the alphabet, at the frame that shows it best. */
export interface Peak extends Chance {
  frame: number;
}

/** The start of a reading, by its last letter. */
class Prefix implements Peak {
  frame = 0;
  probability = 0;
  /** The weight of its alignments so far that end in a blank, and of those that end in its letter. */
  ended = 0;
  running = 0;
  nextEnded = 0;
  nextRunning = 0;
  private strongest = 0;
  private readonly longer: Prefix[] = [];

  constructor(
    readonly kind: number,
    readonly parent?: Prefix,
    /** What spelling makes of its last letter. */
    readonly factor = 1,
    private readonly context: Context = WORD_START,
    private readonly script = 0,
  ) {}

  extended(kind: number, spelling: Spelling): Prefix {
    const known = this.longer.find((prefix) => prefix.kind === kind);
    if (known) return known;
    const script = SCRIPTS[kind] || this.script;
    const change = this.script !== 0 && script !== this.script ? CHANGE_OF_SCRIPT : 0;
    const factor = Math.exp(SPELLING_WEIGHT * spelling.fit(this.context, kind) + change);
    this.longer.push(new Prefix(kind, this, factor, after(this.context, kind), script));
    return this.longer[this.longer.length - 1];
  }

  show(weight: number, frame: number, probability: number): void {
    this.nextRunning += weight * probability;
    if (weight * probability <= this.strongest) return;
    this.strongest = weight * probability;
    this.frame = frame;
    this.probability = probability;
  }
}

/** CTC's prefix search: the likeliest letters over all their alignments with the frames. */
export function likeliestLetters(frames: Float32Array, stride: number, spelling: Spelling): Peak[] {
  let beam = [new Prefix(BLANK)];
  beam[0].ended = 1;
  for (let frame = 0; frame * stride < frames.length; frame++) {
    const reached = beam.slice();
    for (const { kind, probability } of likelyClasses(frames, frame * stride, ALPHABET.length)) {
      for (const prefix of beam) {
        if (kind === BLANK) {
          prefix.nextEnded += (prefix.ended + prefix.running) * probability;
          continue;
        }
        if (kind === prefix.kind) prefix.show(prefix.running, frame, probability);
        const weight = prefix.ended + (kind === prefix.kind ? 0 : prefix.running);
        if (weight === 0) continue;
        const longer = prefix.extended(kind, spelling);
        longer.show(weight * longer.factor, frame, probability);
        if (!reached.includes(longer)) reached.push(longer);
      }
    }
    beam = advance(reached);
  }
  const ending = (prefix: Prefix): number => (prefix.ended + prefix.running) * prefix.extended(SPACE, spelling).factor;
  const peaks: Peak[] = [];
  for (let last = beam.reduce((a, b) => (ending(b) > ending(a) ? b : a)); last.parent; last = last.parent)
    peaks.push(last);
  return peaks.reverse();
}

/** Keeps the heaviest, scaled so that the first weighs 1. */
function advance(prefixes: Prefix[]): Prefix[] {
  if (prefixes.length > 1) prefixes.sort((a, b) => b.nextEnded + b.nextRunning - a.nextEnded - a.nextRunning);
  const most = prefixes[0].nextEnded + prefixes[0].nextRunning;
  for (const prefix of prefixes) {
    prefix.ended = prefix.nextEnded / most;
    prefix.running = prefix.nextRunning / most;
    prefix.nextEnded = prefix.nextRunning = 0;
  }
  return prefixes.filter(({ ended, running }, rank) => rank < BEAM_WIDTH && ended + running >= LEAST_SHARE);
}
