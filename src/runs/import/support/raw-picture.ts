import { encode } from 'fast-png';
import { checkPictureSize } from '../../../core/input.js';
import type { RunPicture } from '../../types.js';
import type { Size } from '../importer.js';

/** Bare pixels, which become a PNG when they are first read. */
export function rawPicture(name: string, data: Uint8Array, { width, height }: Size): RunPicture {
  let png: Uint8Array | undefined;
  return {
    name,
    async read() {
      checkPictureSize({ width, height }, `The picture "${name}"`);
      const channels = data.length / (width * height);
      if (![1, 3, 4].includes(channels)) throw new Error(`${data.length} bytes are not ${width} by ${height} pixels`);
      return (png ??= encode({ data, width, height, channels }, { zlib: { level: 1 } }));
    },
  };
}
