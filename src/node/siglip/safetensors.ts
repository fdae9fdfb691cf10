import { open } from 'node:fs/promises';
import { CriticError } from '../../core/errors.js';

/** Rows of one tensor of a checkpoint, taken as a matrix. A vector is a column. */
export interface Slice {
  name: string;
  rows: number;
  columns: number;
  firstRow?: number;
}

export interface TensorFile {
  read(slice: Slice): Promise<Float32Array>;
  close(): Promise<void>;
}

type Header = Record<string, { dtype: string; data_offsets: [number, number] } | undefined>;

/** Reads a tensor at a time, so that preparing the towers never holds the whole checkpoint. */
export async function openTensorFile(path: string): Promise<TensorFile> {
  const file = await open(path);
  async function bytesAt(position: number, length: number): Promise<Buffer> {
    const bytes = Buffer.alloc(length);
    const { bytesRead } = await file.read(bytes, 0, length, position);
    if (bytesRead < length) throw new CriticError('bad-model', `${path} is cut.`);
    return bytes;
  }
  try {
    const headerLength = (await bytesAt(0, 8)).readUInt32LE();
    const header = JSON.parse((await bytesAt(8, headerLength)).toString()) as Header;
    return {
      async read({ name, rows, columns, firstRow = 0 }) {
        const [start, end] = header[name]?.data_offsets ?? [0, 0];
        const from = start + 4 * firstRow * columns;
        if (header[name]?.dtype !== 'F32' || from + 4 * rows * columns > end) {
          throw new CriticError('bad-model', `${path} lacks ${name} as ${rows} by ${columns} 32-bit floats.`);
        }
        return new Float32Array((await bytesAt(8 + headerLength + from, 4 * rows * columns)).buffer);
      },
      close: () => file.close(),
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}
