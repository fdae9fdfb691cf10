import { rename, writeFile } from 'node:fs/promises';

type Values = Float32Array | Int32Array | Uint8Array;

/** `parts` follow one another. One size of `shape` may be -1, for whatever is left. */
export interface StoredTensor {
  parts: Values[];
  shape: number[];
}

const dtypeOf = (values: Values): string =>
  values instanceof Float32Array ? 'F32' : values instanceof Int32Array ? 'I32' : 'U8';

export async function writeTensorFile(
  path: string,
  tensors: Record<string, StoredTensor>,
  metadata: Record<string, string> = {},
): Promise<void> {
  const header: Record<string, object> = { __metadata__: metadata };
  let offset = 0;
  for (const [name, { parts, shape }] of Object.entries(tensors)) {
    const count = parts.reduce((sum, { length }) => sum + length, 0);
    const left = count / Math.abs(shape.reduce((product, size) => product * size, 1));
    header[name] = {
      dtype: dtypeOf(parts[0]),
      shape: shape.map((size) => (size < 0 ? left : size)),
      data_offsets: [offset, (offset += count * parts[0].BYTES_PER_ELEMENT)],
    };
  }
  const json = Buffer.from(JSON.stringify(header));
  const padded = Buffer.concat([json, Buffer.alloc(-json.length & 7, ' ')]);
  const data = Object.values(tensors).flatMap(({ parts }) => parts);
  await writeFile(`${path}.partial`, [BigUint64Array.of(BigInt(padded.length)), padded, ...data]);
  await rename(`${path}.partial`, path);
}
