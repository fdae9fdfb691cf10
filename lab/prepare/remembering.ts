import type { Plane } from '../../src/core/pixels/plane.js';
import type { Crop, Reader, Reading } from '../../src/core/reading/reader.js';
import type { Rect } from '../../src/core/types.js';

const keyOf = ({ x, y, width, height }: Rect): string => `${x} ${y} ${width} ${height}`;

function memoryOf<Value>(): (plane: Plane) => Map<string, Value> {
  // Planes of one frame are different objects over the same bytes.
  const memories = new WeakMap<ArrayBufferLike, Map<string, Value>>();
  return ({ pixels: { buffer } }) => memories.get(buffer) ?? memories.set(buffer, new Map()).get(buffer)!;
}

/** Many steps are made of one frame, which is then searched and read only once. */
export function remembering({ findLines, read }: Reader): Reader {
  const [found, readings] = [memoryOf<Rect[]>(), memoryOf<Reading>()];
  const known = ({ plane, box }: Crop): Reading | undefined => readings(plane).get(keyOf(box));
  return {
    findLines(plane, within) {
      const lines = found(plane).get(keyOf(within)) ?? findLines(plane, within);
      found(plane).set(keyOf(within), lines);
      return lines;
    },
    async read(crops) {
      const unread = crops.filter((crop) => !known(crop));
      const fresh = unread.length > 0 ? await read(unread) : [];
      unread.forEach(({ plane, box }, i) => readings(plane).set(keyOf(box), fresh[i]));
      return crops.map((crop) => known(crop)!);
    },
  };
}
