import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Writes each table as raw numbers, row after row, for `numpy.fromfile`. */
export async function writeTables(
  folder: string,
  tables: Record<string, (Uint8Array | Float32Array)[]>,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [name, rows] of Object.entries(tables)) {
    const bytes = rows.map((row) => new Uint8Array(row.buffer, row.byteOffset, row.byteLength));
    await writeFile(join(folder, `${name}.bin`), Buffer.concat(bytes));
  }
}
