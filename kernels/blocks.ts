import { greensAndAlphas, largest, lumas, redsAndBlues, swapHalves, swapNeighbours } from './lanes';

const BLOCK = 8;
/** Above the noise of a lossy pair. */
const STRONG_DIFFERENCE: i8 = 28;
const LEAST_STRONG_PIXELS = 2;
/** A tint shifts a whole block one way, which noise does not. */
const TINT = 4;

/** One row of blocks. For each it writes whether it differs, and if so its contrast after and before. */
export function compareBlocks(before: usize, after: usize, width: i32, rows: i32, out: usize): void {
  const stride = <usize>width * 4;
  for (let x = 0; x < width; x += BLOCK, before += 4 * BLOCK, after += 4 * BLOCK, out += 3) {
    const across = min(BLOCK, width - x);
    const isFresh = !isEqual(before, after, stride, rows) && differs(before, after, stride, rows, across);
    store<u8>(out, isFresh ? 1 : 0);
    store<u8>(out, isFresh ? contrast(after, stride, rows, across) : 0, 1);
    store<u8>(out, isFresh ? contrast(before, stride, rows, across) : 0, 2);
  }
}

function isEqual(before: usize, after: usize, stride: usize, rows: i32): bool {
  let bits = i32x4.splat(0);
  for (let row = 0; row < rows; row++, before += stride, after += stride) {
    bits = v128.or(bits, v128.xor(v128.load(before), v128.load(after)));
    bits = v128.or(bits, v128.xor(v128.load(before, 16), v128.load(after, 16)));
  }
  return !v128.any_true(bits);
}

function sumOfHalves(lanes: v128): v128 {
  const pairs = i16x8.add(lanes, swapHalves(lanes));
  return i16x8.add(pairs, swapNeighbours(pairs));
}

function differs(before: usize, after: usize, stride: usize, rows: i32, across: i32): bool {
  let strong = 0;
  let redAndBlue = i32x4.splat(0);
  let green = i32x4.splat(0);
  for (let x = 0; x < across; x += 4) {
    const colours = v128.and(i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(across - x)), i32x4.splat(0xffffff));
    for (let row = 0, at = <usize>x * 4; row < rows; row++, at += stride) {
      const a = v128.and(v128.load(before + at), colours);
      const b = v128.and(v128.load(after + at), colours);
      const distance = v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
      const excess = i8x16.sub_sat_u(distance, i8x16.splat(STRONG_DIFFERENCE));
      strong += popcnt(i32x4.bitmask(i32x4.ne(excess, i32x4.splat(0))));
      redAndBlue = i16x8.add(redAndBlue, i16x8.sub(redsAndBlues(b), redsAndBlues(a)));
      green = i16x8.add(green, i16x8.sub(greensAndAlphas(b), greensAndAlphas(a)));
    }
  }
  const tints = i16x8.max_s(i16x8.abs(sumOfHalves(redAndBlue)), i16x8.abs(sumOfHalves(green)));
  return strong >= LEAST_STRONG_PIXELS || v128.any_true(i16x8.ge_s(tints, i16x8.splat(<i16>(TINT * across * rows))));
}

/** Over every second pixel of every second row, staggered. */
function contrast(block: usize, stride: usize, rows: i32, across: i32): i32 {
  let lightest = i32x4.splat(0);
  let darkness = i32x4.splat(0);
  for (let row = 0; row < rows; row += 2, block += 2 * stride) {
    const first = (row >> 1) & 1;
    const inside = i32x4.lt_s(i32x4(0, 2, 4, 6), i32x4.splat(across - first));
    const at = block + <usize>first * 4;
    const values = lumas(i32x4.shuffle(v128.load(at), v128.load(at, 16), 0, 2, 4, 6));
    lightest = i32x4.max_s(lightest, v128.and(values, inside));
    darkness = i32x4.max_s(darkness, v128.and(i32x4.sub(i32x4.splat(255), values), inside));
  }
  return max(i32x4.extract_lane(i32x4.add(largest(lightest), largest(darkness)), 0) - 255, 0);
}
