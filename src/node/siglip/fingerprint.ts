import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Fingerprint } from '../../model/siglip/folder.js';

export async function fingerprintOf(path: string): Promise<Fingerprint> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  return { bytes, sha256: hash.digest('hex') };
}

/** False, too, for a file that is missing. */
export async function fileMatches(path: string, expected: Fingerprint): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  return (
    stats?.isFile() === true && stats.size === expected.bytes && (await fingerprintOf(path)).sha256 === expected.sha256
  );
}
