import type { Point, Rect } from '../types.js';
import type { Pair } from './pair.js';
import { green } from './plane.js';

const PROBES = 20;
const PROBE_WIDTH = 32;
const LEAST_TEXTURED_BLOCKS = 16;
const LEAST_VOTES = 4;
/** Mean difference allowed in a match: lossy and scaled frames never match exactly. */
const TOLERANCE = 11;

/**
 * The one scroll or layout shift that explains most of the change, if there is any. Textured blocks of the after
 * frame are looked for along their column and their row of the before frame, and vote.
 */
export function estimateShift(pair: Pair, textured: number, blockAt: (index: number) => Rect): Point | undefined {
  if (textured < LEAST_TEXTURED_BLOCKS) return undefined;
  const { width, height } = pair.after;
  const probes = Array.from({ length: PROBES }, (_, i) => {
    const block = blockAt(Math.floor(((i + 0.5) * textured) / PROBES));
    return { ...block, width: Math.min(PROBE_WIDTH, width - block.x) };
    // What nearly matches where it stands, such as a tinted row, also matches one pixel away.
  }).filter((probe) => mismatch(pair, probe, { x: 0, y: 0 }, 2 * TOLERANCE) > 2 * TOLERANCE);
  const elect = (axis: Point, reach: number): Point | undefined => {
    const offsets = new Set(probes.map((probe) => bestOffset(pair, probe, axis, reach)));
    offsets.delete(0);
    const tally = [...offsets].map((by) => {
      const shift = { x: axis.x && by, y: axis.y && by };
      return { shift, votes: probes.filter((probe) => mismatch(pair, probe, shift, TOLERANCE) <= TOLERANCE).length };
    });
    return tally.sort((a, b) => b.votes - a.votes).find(({ votes }) => votes >= LEAST_VOTES)?.shift;
  };
  return elect({ x: 0, y: 1 }, height) ?? elect({ x: 1, y: 0 }, Math.min(width, 480));
}

export function isShifted(pair: Pair, rect: Rect, shift: Point): boolean {
  return mismatch(pair, rect, shift, TOLERANCE * 1.5) <= TOLERANCE * 1.5;
}

function bestOffset(pair: Pair, probe: Rect, axis: Point, reach: number): number {
  const { pixels: source } = pair.before;
  const { pixels, width } = pair.after;
  // The probe's darkest and lightest pixels rule out nearly every offset at a glance.
  let dark = probe.y * width + probe.x;
  let light = dark;
  for (let y = probe.y; y < probe.y + probe.height; y++) {
    for (let i = y * width + probe.x, end = i + probe.width; i < end; i++) {
      if (green(pixels[i]) < green(pixels[dark])) dark = i;
      if (green(pixels[i]) > green(pixels[light])) light = i;
    }
  }
  const enough = (green(pixels[light]) - green(pixels[dark])) / 2;
  let best = 0;
  let least = TOLERANCE;
  for (let step = 2; step < 2 * reach && least > 0; step++) {
    const by = step & 1 ? -(step >> 1) : step >> 1;
    const offset = by * (axis.y * width + axis.x);
    if (Math.min(dark, light) < offset || Math.max(dark, light) - offset >= source.length) continue;
    if (green(source[light - offset]) - green(source[dark - offset]) < enough) continue;
    const error = mismatch(pair, probe, { x: axis.x && by, y: axis.y && by }, least);
    if (error < least) [best, least] = [by, error];
  }
  return best;
}

/** The mean difference between a rectangle and where it came from. Gives up once that is sure to pass `limit`. */
function mismatch({ before, after }: Pair, { x, y, width, height }: Rect, shift: Point, limit: number): number {
  const fromX = x - shift.x;
  const fromY = y - shift.y;
  if (fromX < 0 || fromY < 0 || fromX + width > after.width || fromY + height > after.height) return Infinity;
  const offset = shift.y * after.width + shift.x;
  const count = Math.ceil(width / 2) * Math.ceil(height / 2);
  let sum = 0;
  for (let row = y; row < y + height; row += 2) {
    for (let i = row * after.width + x, end = i + width; i < end; i += 2) {
      sum += Math.abs(green(after.pixels[i]) - green(before.pixels[i - offset]));
    }
    if (sum > limit * count) return Infinity;
  }
  return sum / count;
}
