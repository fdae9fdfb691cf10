import type { Random } from '../../lab/support/random.js';
import { LIMITS } from '../../src/core/input.js';

/** Lengths and marks that a reader may trust too far. */
export const EDGE_BYTES = [
  '00',
  '7f',
  '80',
  'ff',
  'ffff',
  '00000000',
  'ffffff7f',
  'ffffffff',
  'ffffffff0f',
  'ffffffffffffffffff01',
].map((hex) => Buffer.from(hex, 'hex'));

/** A sample after a few changes. A piece that is repeated up to the limit on texts shows time that grows too fast. */
export function mutate(random: Random, samples: Buffer[], pieces: Buffer[]): Buffer {
  let bytes = random.pick(samples);
  for (let changes = random.int(1, 4); changes > 0; changes--) {
    const at = random.int(0, bytes.length);
    const other = random.pick(samples);
    const from = random.int(0, other.length);
    const piece = random.pick([
      random.pick(pieces),
      random.pick(pieces),
      Buffer.from([random.int(0, 255)]),
      other.subarray(from, from + random.int(1, 40)),
    ]);
    const put = (added: Buffer, removed: number) =>
      Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
    const room = Math.max(0, LIMITS.textLength - bytes.length);
    bytes = {
      insert: () => put(piece, 0),
      overwrite: () => put(piece, piece.length),
      remove: () => put(Buffer.alloc(0), random.int(1, 8)),
      cut: () => bytes.subarray(0, at),
      repeat: () => put(piece.length > 0 ? Buffer.alloc(room, piece) : piece, 0),
    }[random.choose({ insert: 30, overwrite: 40, remove: 15, cut: 5, repeat: 1 })]();
  }
  return bytes;
}
