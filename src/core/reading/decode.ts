import type { Rect } from '../types.js';
import { ALPHABET, WIDE } from './alphabet.js';
import { likeliestLetters, type Peak } from './beam.js';
import type { Spelling } from './spelling.js';
import { FRAME_WIDTH, STRIP_HEIGHT, type GlyphPlace } from './strip.js';

/** The line network's row for a frame: a logit for each class, then three numbers that place a CJK character. */
export const FRAME_NUMBERS = ALPHABET.length + 3;
const PLACE_SCALE = 0.1;

export interface Letter {
  text: string;
  probability: number;
  /** Of a CJK character, whose text is `WIDE` until it is named. In shares of its strip. */
  place?: GlyphPlace;
}

/** The letters of one strip, from its frames. */
export function decodeLine(frames: Float32Array, spelling: Spelling): Letter[] {
  const peaks = likeliestLetters(frames, FRAME_NUMBERS, spelling);
  const wide = peaks.filter(({ kind }) => ALPHABET[kind] === WIDE);
  const places = placesOf(wide, frames);
  return peaks.map((peak) => ({ text: ALPHABET[peak.kind], probability: peak.probability, place: places.get(peak) }));
}

/** Characters of one line share a baseline and a size, so each takes the median of those near it. */
function placesOf(wide: Peak[], frames: Float32Array): Map<Peak, GlyphPlace> {
  const width = (frames.length / FRAME_NUMBERS) * FRAME_WIDTH;
  const said = ({ frame }: Peak, index: number): number =>
    PLACE_SCALE * frames[frame * FRAME_NUMBERS + ALPHABET.length + index];
  return new Map(
    wide.map((peak, i) => {
      const near = wide.slice(Math.max(i - 3, 0), i + 4);
      const median = (index: number): number => {
        const sorted = near.map((other) => said(other, index)).sort((a, b) => a - b);
        return (sorted[(near.length - 1) >> 1] + sorted[near.length >> 1]) / 2;
      };
      const across = ((peak.frame + 0.5) * FRAME_WIDTH + said(peak, 0) * STRIP_HEIGHT) / width;
      return [peak, { x: across, y: 0.5 + median(1), em: Math.exp(median(2)) }];
    }),
  );
}

/** In pixels of the picture that a strip was cut from. */
export function placeIn(source: Rect, { x, y, em }: GlyphPlace): GlyphPlace {
  return { x: source.x + x * source.width, y: source.y + y * source.height, em: em * source.height };
}
