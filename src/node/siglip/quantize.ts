/** Weights that share a scale. The WebGPU kernel for many tokens takes only this size. */
export const BLOCK_SIZE = 32;
export const ZERO_POINT = 128;

export const blocksIn = (columns: number): number => Math.ceil(columns / BLOCK_SIZE);

function scaleOf(weights: Float32Array, start: number, end: number): number {
  let largest = 1e-12;
  for (let i = start; i < end; i++) largest = Math.max(largest, Math.abs(weights[i]));
  return Math.fround(largest / 127);
}

/** The layout of onnxruntime's MatMulNBits: each row in whole blocks of unsigned bytes, then every block's scale. */
export function quantizeBlocks(weights: Float32Array, columns: number): Uint8Array {
  const perRow = blocksIn(columns);
  const blocks = (weights.length / columns) * perRow;
  const bytes = new Uint8Array(blocks * (BLOCK_SIZE + 4)).fill(ZERO_POINT);
  const scales = new Float32Array(bytes.buffer, blocks * BLOCK_SIZE);
  for (let block = 0; block < blocks; block++) {
    const rowStart = Math.floor(block / perRow) * columns;
    const start = rowStart + (block % perRow) * BLOCK_SIZE;
    const end = Math.min(start + BLOCK_SIZE, rowStart + columns);
    const inverse = 1 / (scales[block] = scaleOf(weights, start, end));
    // Storing a byte drops the fraction, so adding a half rounds.
    for (let i = start, at = block * BLOCK_SIZE; i < end; i++) bytes[at++] = weights[i] * inverse + ZERO_POINT + 0.5;
  }
  return bytes;
}

/** The layout of `token_embeddings.bin`: each row is a scale, then signed bytes. */
export function quantizeRows(weights: Float32Array, columns: number): Uint8Array {
  const rows = weights.length / columns;
  const table = new DataView(new ArrayBuffer(rows * (4 + columns)));
  for (let row = 0; row < rows; row++) {
    const [from, to] = [row * columns, row * (4 + columns)];
    const scale = scaleOf(weights, from, from + columns);
    table.setFloat32(to, scale, true);
    for (let i = 0; i < columns; i++) table.setInt8(to + 4 + i, Math.round(weights[from + i] / scale));
  }
  return new Uint8Array(table.buffer);
}
