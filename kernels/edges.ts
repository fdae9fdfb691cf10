import { luma } from './lanes';

const LEAST_CONTRAST = 20;
/** A JPEG rings round strong edges, within blocks of 8 pixels and below this share of their contrast. */
const RINGING = 0.3;
/** An edge that runs level for longer is an underline or the top of a box. */
const LEAST_RULE = 40;
const HIGH_BITS = 0xf8f8f8;
const END = -1;

let written: usize = 0;

function write(value: i32): void {
  store<i32>(written, value);
  written += 4;
}

/**
 * One row of JPEG blocks, whose first pixel lies `phase` pixels into its block. Notes each edge's contrast, and writes
 * lists of starts and ends, each closed by -1: every row's rules, and then every row's stretches of edges.
 */
export function scanBand(
  pixels: usize,
  stride: i32,
  width: i32,
  rows: i32,
  hasRowAbove: bool,
  phase: i32,
  contrasts: usize,
  strongest: usize,
  out: usize,
): void {
  written = out;
  memory.fill(contrasts, 0, width * rows);
  memory.fill(strongest, 0, (width >> 3) + 2);
  for (let y = 0; y < rows; y++) {
    const row = pixels + <usize>(4 * y * stride);
    const above = y > 0 || hasRowAbove ? row - <usize>(4 * stride) : row;
    scanRow(row, above, width, phase, contrasts + <usize>(y * width), strongest);
  }
  for (let y = 0; y < rows; y++) writeStretches(contrasts + <usize>(y * width), width, phase, strongest);
}

function scanRow(row: usize, above: usize, width: i32, phase: i32, contrasts: usize, strongest: usize): void {
  let previous = load<u32>(row);
  let previousLuma = luma(previous);
  let ruleStart = 0;
  let ruleEnd = 0;
  let ruleSide = 0;
  for (let x = 0; x < width; x++) {
    let pixel = load<u32>(row + ((<usize>x) << 2));
    let upper = load<u32>(above + ((<usize>x) << 2));
    if ((((pixel ^ previous) | (upper ^ previous)) & HIGH_BITS) == 0) {
      x = pastPlain(row, above, x + 1, width, previous);
      if (x >= width) break;
      pixel = load<u32>(row + ((<usize>x) << 2));
      upper = load<u32>(above + ((<usize>x) << 2));
    }
    const value = luma(pixel);
    const down = value - luma(upper);
    const contrast = max(abs(value - previousLuma), abs(down));
    previous = pixel;
    previousLuma = value;
    if (2 * abs(down) >= LEAST_CONTRAST) {
      const isNewRule = (<i32>(x != ruleEnd)) | (<i32>(down * ruleSide <= 0));
      if (isNewRule & (<i32>(ruleEnd - ruleStart >= LEAST_RULE))) writeRule(ruleStart, ruleEnd, contrasts);
      ruleStart = select(x, ruleStart, isNewRule);
      ruleSide = down;
      ruleEnd = x + 1;
    }
    const edge = select(contrast, 0, contrast >= LEAST_CONTRAST);
    const block = strongest + <usize>((phase + x) >> 3);
    store<u8>(contrasts + <usize>x, edge);
    store<u8>(block, max(edge, <i32>load<u8>(block)));
  }
  if (ruleEnd - ruleStart >= LEAST_RULE) writeRule(ruleStart, ruleEnd, contrasts);
  write(END);
}

function writeRule(start: i32, end: i32, contrasts: usize): void {
  write(start);
  write(end);
  memory.fill(contrasts + <usize>start, 0, end - start);
}

/** The next pixel that is not of about this colour, or has another above it. Most of a screen is passed here. */
function pastPlain(row: usize, above: usize, x: i32, width: i32, colour: u32): i32 {
  const plain = i32x4.splat(colour);
  const highBits = i32x4.splat(HIGH_BITS);
  const none = i32x4.splat(0);
  for (; x < width; x += 8) {
    const here = row + ((<usize>x) << 2);
    const upper = above + ((<usize>x) << 2);
    const near = v128.or(v128.xor(v128.load(here), plain), v128.xor(v128.load(upper), plain));
    const far = v128.or(v128.xor(v128.load(here, 16), plain), v128.xor(v128.load(upper, 16), plain));
    const arePlain = i16x8.narrow_i32x4_s(
      i32x4.eq(v128.and(near, highBits), none),
      i32x4.eq(v128.and(far, highBits), none),
    );
    const others = i8x16.bitmask(arePlain) ^ 0xffff;
    if (others) return x + (ctz(others) >> 1);
  }
  return x;
}

/** A stretch's end is its last pixel. */
function writeStretches(contrasts: usize, width: i32, phase: i32, strongest: usize): void {
  let wasMarked = 0;
  for (let x = -phase; x <= width; x += 8, strongest++) {
    const peak = load<u8>(strongest);
    if ((peak | wasMarked) == 0) continue;
    const edges = v128.load8x8_u(contrasts + <usize>x);
    const inside = ((1 << min(width - x, 8)) - 1) & (-1 << max(-x, 0));
    const marks = i16x8.bitmask(i16x8.gt_s(edges, i16x8.splat(<i16>(<i32>(RINGING * peak))))) & inside;
    for (let turns = (marks ^ ((marks << 1) | wasMarked)) & 0xff; turns; turns &= turns - 1) {
      write(x + ctz(turns) - wasMarked);
      wasMarked ^= 1;
    }
  }
  write(END);
}
