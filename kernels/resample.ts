// Each channel has 16 bits. Weights add up to 256, so a weighted sum and its rounding just fit.
const HALF: i16 = 128;

/** One source row at the output's width, two pixels at a time. */
export function resampleRow(source: usize, index: usize, weight: usize, taps: i32, width: i32, out: usize): void {
  const next = <usize>taps * 4;
  for (let x = 0; x < width; x += 2, out += 16, index += next, weight += next) {
    const other = x + 1 < width ? next : 0;
    let sum = i16x8.splat(HALF);
    for (let tap = 0; tap < taps; tap++, index += 4, weight += 4) {
      const first = v128.load32_zero(source + (load<usize>(index) << 2));
      const pixels = v128.load32_lane(source + (load<usize>(index + other) << 2), first, 1);
      const weights = i64x2.shuffle(v128.load16_splat(weight), v128.load16_splat(weight + other), 0, 2);
      sum = i16x8.add(sum, i16x8.mul(i16x8.extend_low_i8x16_u(pixels), weights));
    }
    v128.store(out, i16x8.shr_u(sum, 8));
  }
}

export function addRow(row: usize, weight: i32, width: i32, sums: usize): void {
  const weights = i16x8.splat(<i16>weight);
  for (let x = 0; x < width; x += 2, row += 16, sums += 16)
    v128.store(sums, i16x8.add(v128.load(sums), i16x8.mul(v128.load(row), weights)));
}

/** Rounds the sums to opaque pixels, and clears them. It may write one pixel too many. */
export function finishRow(sums: usize, width: i32, out: usize): void {
  for (let x = 0; x < width; x += 2, sums += 16, out += 8) {
    const channels = i16x8.shr_u(i16x8.add(v128.load(sums), i16x8.splat(HALF)), 8);
    v128.store64_lane(out, v128.or(i8x16.narrow_i16x8_u(channels, channels), i32x4.splat(0xff << 24)), 0);
    v128.store(sums, i32x4.splat(0));
  }
}
