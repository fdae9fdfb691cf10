import { types } from 'node:util';
import type { Frame } from '../core/types.js';
import { decodePicture, fullName, readPicture, type Picture } from './pictures.js';

export type DecodePair = (
  before: Picture,
  after: Picture,
  names?: [string, string],
) => Promise<{ before: Frame; after: Frame }>;

/** Decodes both pictures at once. One that has the bytes of the picture before it, as in a run, is decoded once. */
export function createPairDecoder(): DecodePair {
  let last: { bytes: Buffer; frame: Promise<Frame> } | undefined;

  function decode(content: Uint8Array | Frame, name: string): Promise<Frame> {
    if (!types.isUint8Array(content)) return Promise.resolve(content);
    // A second try at a damaged picture gives its error the right name.
    if (last?.bytes.equals(content)) return last.frame.catch(() => decodePicture(content, name));
    // A copy, since the caller may write its next screenshot into the same buffer.
    last = { bytes: Buffer.from(content), frame: decodePicture(content, name) };
    return last.frame;
  }

  return async (before, after, names = ['The before picture', 'The after picture']) => {
    const contents = [await readPicture(before, names[0]), await readPicture(after, names[1])];
    const results = await Promise.allSettled([
      decode(contents[0], fullName(before, names[0])),
      decode(contents[1], fullName(after, names[1])),
    ]);
    const frames = results.map((result) => {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    });
    return { before: frames[0], after: frames[1] };
  };
}
