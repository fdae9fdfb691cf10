// Products of 16-bit integers. A tile holds some rows of activations, each as its scale and then its numbers.
import { largest } from './lanes';

/** As in src/model/encoders/layer.ts. */
const ROW_BYTES = 3216;
const NUMBERS = 16;
/** Adding this to a float leaves the nearest integer in its lowest bits. */
const ROUNDER: f32 = 12582912;

/**
 * From [output][channel][tap] to panels of eight outputs, in which two inputs of an output are neighbours, and the
 * inputs go by tap and then by channel. Gives the largest sum of one output's magnitudes.
 */
export function packWeights(
  weights: usize,
  bytes: i32,
  outputs: i32,
  channels: i32,
  taps: i32,
  inputs: i32,
  out: usize,
): i32 {
  let heaviest = 0;
  for (let output = 0; output < outputs; output++) {
    const first = (output >> 3) * inputs * 8 + (output & 7) * 2;
    let sum = 0;
    for (let channel = 0; channel < channels; channel++) {
      for (let tap = 0; tap < taps; tap++, weights += bytes) {
        const input = tap * channels + channel;
        const at = out + <usize>((first + (input >> 1) * 16 + (input & 1)) * bytes);
        const weight = bytes == 1 ? <i32>load<i8>(weights) : <i32>load<i16>(weights);
        if (bytes == 1) store<i8>(at, weight);
        else store<i16>(at, weight);
        sum += abs(weight);
      }
    }
    heaviest = max(heaviest, sum);
  }
  return heaviest;
}

/** Reading weights from memory takes a good part of a pass, so they stay narrow until their panel's turn. */
function widen(panel: usize, inputs: i32, out: usize): void {
  for (const end = panel + <usize>inputs * 8; panel < end; panel += 32, out += 64) {
    v128.store(out, v128.load8x8_s(panel));
    v128.store(out, v128.load8x8_s(panel, 8), 16);
    v128.store(out, v128.load8x8_s(panel, 16), 32);
    v128.store(out, v128.load8x8_s(panel, 24), 48);
  }
}

function quantizeRow(floats: usize, inputs: i32, range: f32, row: usize): void {
  const end = floats + <usize>inputs * 4;
  let most = f32x4.splat(1e-20);
  for (let at = floats; at < end; at += 32)
    most = i32x4.max_s(most, i32x4.max_s(f32x4.abs(v128.load(at)), f32x4.abs(v128.load(at, 16))));
  const scale = f32x4.div(largest(most), f32x4.splat(range));
  const factor = f32x4.div(f32x4.splat(1), scale);
  const rounder = f32x4.splat(ROUNDER);
  v128.store(row, scale);
  for (let at = floats; at < end; at += 32, row += 16) {
    const low = i32x4.sub(f32x4.add(f32x4.mul(v128.load(at), factor), rounder), rounder);
    const high = i32x4.sub(f32x4.add(f32x4.mul(v128.load(at, 16), factor), rounder), rounder);
    v128.store(row, i16x8.narrow_i32x4_s(low, high), NUMBERS);
  }
}

export function quantizeRows(floats: usize, rows: i32, inputs: i32, range: f32, tile: usize): void {
  for (let row = 0; row < rows; row++, floats += <usize>inputs * 4, tile += ROW_BYTES)
    quantizeRow(floats, inputs, range, tile);
}

/** The fields of src/model/encoders/layer.ts's `Window`, in order. */
@unmanaged
class Window {
  height: i32;
  width: i32;
  channels: i32;
  down: i32;
  across: i32;
  stride: i32;
  gap: i32;
  padTop: i32;
  padLeft: i32;
  outHeight: i32;
  outWidth: i32;
}

/** Quantizes what a convolution sees from `rows` of its places. The maps have their channels last. */
export function quantizePatches(
  maps: usize,
  window: Window,
  first: i32,
  rows: i32,
  range: f32,
  patch: usize,
  tile: usize,
): void {
  const width = window.width;
  const across = window.across;
  const pixelBytes = <usize>window.channels * 4;
  let column = first % window.outWidth;
  let line = (first / window.outWidth) % window.outHeight;
  let map = first / window.outWidth / window.outHeight;
  for (let row = 0; row < rows; row++, tile += ROW_BYTES) {
    const left = column * window.stride - window.padLeft;
    const top = line * window.stride - window.padTop;
    const run = window.gap == 1 && left >= 0 && left + across <= width ? across : 1;
    let at = patch;
    for (let y = top; y < top + window.down; y++) {
      for (let tap = 0; tap < across; tap += run) {
        const x = left + tap * window.gap;
        const end = at + <usize>run * pixelBytes;
        if (<u32>y < <u32>window.height && <u32>x < <u32>width) {
          let from = maps + <usize>((map * window.height + y) * width + x) * pixelBytes;
          for (; at < end; at += 16, from += 16) v128.store(at, v128.load(from));
        } else for (; at < end; at += 16) v128.store(at, i32x4.splat(0));
        at = end;
      }
    }
    quantizeRow(patch, (<i32>(at - patch)) >> 2, range, tile);
    if (++column < window.outWidth) continue;
    column = 0;
    if (++line < window.outHeight) continue;
    line = 0;
    map++;
  }
}

function dot(sums: v128, pair: v128, weights: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, weights));
}

function finish(sums: v128, row: usize, scales: usize, floor: v128, added: usize, out: usize): void {
  const scaled = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(sums), v128.load(row)), v128.load(scales));
  const value = f32x4.pmax(f32x4.add(scaled, v128.load(scales, 32)), floor);
  v128.store(out, added ? f32x4.add(value, v128.load(added + out)) : value);
}

/**
 * out = max(tile × weights × scale + bias, floor) + residual. Each panel has eight scales and then eight biases.
 * Weights of 8 bits come with room for one panel of 16.
 * It works on four rows and eight outputs at a time, and so may write up to four rows past the end.
 */
export function multiply(
  tile: usize,
  rows: i32,
  inputs: i32,
  outputs: i32,
  weights: usize,
  widened: usize,
  scales: usize,
  floor: f32,
  residual: usize,
  out: usize,
): void {
  const stride = <usize>outputs * 4;
  // Backwards, so that what a partial last panel spills into the next row is overwritten.
  for (let panel = (outputs - 1) >> 3; panel >= 0; panel--) {
    if (widened) widen(weights + <usize>(panel * inputs * 8), inputs, widened);
    for (let row = 0; row < rows; row += 4) {
      multiplyBlock(
        tile + <usize>row * ROW_BYTES,
        widened ? widened : weights + <usize>(panel * inputs * 16),
        inputs,
        scales + <usize>panel * 64,
        floor,
        residual ? residual - out : 0,
        out + <usize>row * stride + <usize>panel * 32,
        stride,
      );
    }
  }
}

function multiplyBlock(
  rows: usize,
  weights: usize,
  inputs: i32,
  scales: usize,
  floor: f32,
  added: usize,
  out: usize,
  stride: usize,
): void {
  let a0 = i32x4.splat(0);
  let a1 = a0;
  let b0 = a0;
  let b1 = a0;
  let c0 = a0;
  let c1 = a0;
  let d0 = a0;
  let d1 = a0;
  let at = rows;
  const end = rows + <usize>inputs * 2;
  do {
    const low = v128.load(weights);
    const high = v128.load(weights, 16);
    let pair = v128.load32_splat(at, NUMBERS);
    a0 = dot(a0, pair, low);
    a1 = dot(a1, pair, high);
    pair = v128.load32_splat(at, NUMBERS + ROW_BYTES);
    b0 = dot(b0, pair, low);
    b1 = dot(b1, pair, high);
    pair = v128.load32_splat(at, NUMBERS + 2 * ROW_BYTES);
    c0 = dot(c0, pair, low);
    c1 = dot(c1, pair, high);
    pair = v128.load32_splat(at, NUMBERS + 3 * ROW_BYTES);
    d0 = dot(d0, pair, low);
    d1 = dot(d1, pair, high);
    weights += 32;
    at += 4;
  } while (at < end);
  const floors = f32x4.splat(floor);
  finish(a0, rows, scales, floors, added, out);
  finish(a1, rows, scales + 16, floors, added, out + 16);
  finish(b0, rows + ROW_BYTES, scales, floors, added, out + stride);
  finish(b1, rows + ROW_BYTES, scales + 16, floors, added, out + stride + 16);
  finish(c0, rows + 2 * ROW_BYTES, scales, floors, added, out + 2 * stride);
  finish(c1, rows + 2 * ROW_BYTES, scales + 16, floors, added, out + 2 * stride + 16);
  finish(d0, rows + 3 * ROW_BYTES, scales, floors, added, out + 3 * stride);
  finish(d1, rows + 3 * ROW_BYTES, scales + 16, floors, added, out + 3 * stride + 16);
}
