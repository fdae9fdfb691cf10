import { ALPHABET, WIDE } from './alphabet.js';
import { likeliestLetters, type Peak } from './beam.js';
import type { Spelling } from './spelling.js';
import { FRAME_WIDTH, STRIP_HEIGHT, type GlyphPlace, type Strip } from './strip.js';

/** The line network's row for a frame: a logit for each class, then three numbers that place a CJK character. */
export const FRAME_NUMBERS = ALPHABET.length + 3;
const PLACE_SCALE = 0.1;

export interface Letter {
  text: string;
  probability: number;
  /** Of a CJK character, whose text is `WIDE` until it is named. */
  place?: GlyphPlace;
}

/** The letters of one strip, from its frames. */
export function decodeLine(frames: Float32Array, strip: Strip, spelling: Spelling): Letter[] {
  const peaks = likeliestLetters(frames, FRAME_NUMBERS, spelling);
  const wide = peaks.filter(({ kind }) => ALPHABET[kind] === WIDE);
  const places = placesOf(wide, frames, strip);
  return peaks.map((peak) => ({ text: ALPHABET[peak.kind], probability: peak.probability, place: places.get(peak) }));
}

/** Characters of one line share a baseline and a size, so each takes the median of those near it. */
function placesOf(wide: Peak[], frames: Float32Array, { source, width }: Strip): Map<Peak, GlyphPlace> {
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
      const place = {
        x: source.x + across * source.width,
        y: source.y + (0.5 + median(1)) * source.height,
        em: Math.exp(median(2)) * source.height,
      };
      return [peak, place];
    }),
  );
}
