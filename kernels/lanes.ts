export function luma(pixel: u32): i32 {
  return <i32>(((pixel & 0xff) * 77 + ((pixel >> 8) & 0xff) * 150 + ((pixel >> 16) & 0xff) * 29) >> 8);
}

/** Of four pixels, as 16-bit numbers. */
export function redsAndBlues(pixels: v128): v128 {
  return v128.and(pixels, i16x8.splat(0xff));
}

export function greensAndAlphas(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

export function lumas(pixels: v128): v128 {
  const redAndBlue = i32x4.dot_i16x8_s(redsAndBlues(pixels), i32x4.splat(77 | (29 << 16)));
  return i32x4.shr_u(i32x4.add(redAndBlue, i32x4.dot_i16x8_s(greensAndAlphas(pixels), i32x4.splat(150))), 8);
}

export function swapHalves(lanes: v128): v128 {
  return i32x4.shuffle(lanes, lanes, 2, 3, 0, 1);
}

export function swapNeighbours(lanes: v128): v128 {
  return i32x4.shuffle(lanes, lanes, 1, 0, 3, 2);
}

export function sumOfFloats(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, swapHalves(lanes));
  return f32x4.extract_lane(f32x4.add(pairs, swapNeighbours(pairs)), 0);
}

/** In every lane. Floats without a sign order as their bits do. */
export function largest(lanes: v128): v128 {
  const pairs = i32x4.max_s(lanes, swapHalves(lanes));
  return i32x4.max_s(pairs, swapNeighbours(pairs));
}
