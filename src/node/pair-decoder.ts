import { types } from 'node:util';
import { MessageChannel } from 'node:worker_threads';
import type { Frame } from '../core/types.js';
import { decodePicture, fullName, readPicture, type Picture } from './pictures.js';

export type DecodePair = (
  before: Picture,
  after: Picture,
  names?: [string, string],
  /** Given with every call or with none. After it the pixels may be freed, of which V8 would let 100 MB pile up. */
  until?: Promise<void>,
) => Promise<{ before: Frame; after: Frame }>;

interface Decoded {
  bytes: Buffer;
  frame: Promise<Frame>;
  until?: Promise<void>;
}

/** What is transferred to a closed port is freed at once. */
function free({ data }: Frame): void {
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [data.buffer as ArrayBuffer]);
}

/** Decodes both pictures at once. One that has the bytes of the picture before it, as in a run, is decoded once. */
export function createPairDecoder(): DecodePair {
  let last: Decoded | undefined;

  function decode(content: Uint8Array | Frame, name: string, until?: Promise<void>): Promise<Frame> {
    if (!types.isUint8Array(content)) return Promise.resolve(content);
    const earlier = last;
    if (earlier?.bytes.equals(content)) {
      earlier.until = earlier.until?.then(() => until);
      // A second try at a damaged picture gives its error the right name.
      return earlier.frame.catch(() => decodePicture(content, name));
    }
    void earlier?.until?.then(() => earlier.frame.then(free, () => {}));
    // A copy, since the caller may write its next screenshot into the same buffer.
    last = { bytes: Buffer.from(content), frame: decodePicture(content, name, { isTransferable: !!until }), until };
    return last.frame;
  }

  return async (before, after, names = ['The before picture', 'The after picture'], until) => {
    const contents = [await readPicture(before, names[0]), await readPicture(after, names[1])];
    const results = await Promise.allSettled([
      decode(contents[0], fullName(before, names[0]), until),
      decode(contents[1], fullName(after, names[1]), until),
    ]);
    const frames = results.map((result) => {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    });
    return { before: frames[0], after: frames[1] };
  };
}
