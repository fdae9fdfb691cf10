// The watch loop's pixel work. It is apart from the critic's worker, so a look at the page never waits for a verdict.
import { expose, transfer } from 'comlink';
import { decode } from '../src/browser/worker/decode.js';
import { replyTo, type FramesWorker, type Parcel, type Reply } from '../src/browser/worker/protocol.js';
import type { Frame } from '../src/core/types.js';
import { changedRects, patchFrame } from '../src/core/watch/frames.js';

function pixelsOf(parcel: Parcel): Promise<Frame> {
  return decode(parcel, "The camera's picture");
}

const bitmapOf = ({ data, width, height }: Frame): Promise<ImageBitmap> =>
  createImageBitmap(new ImageData(new Uint8ClampedArray(data), width, height));

async function replyWithBitmap(context: string, draw: () => Promise<ImageBitmap>): Promise<Reply<ImageBitmap>> {
  const reply = await replyTo(context, draw);
  return transfer(reply, 'value' in reply ? [reply.value] : []);
}

const api: FramesWorker = {
  decode: (picture) => replyWithBitmap('Cannot decode a frame', () => pixelsOf(picture).then(bitmapOf)),
  convert: (frame) =>
    replyWithBitmap('Cannot convert a frame', () => createImageBitmap(frame).finally(() => frame.close())),
  compare: (first, second) =>
    replyTo('Cannot compare frames', async () => changedRects(await pixelsOf(first), await pixelsOf(second))),
  patch: (base, source, rects) =>
    replyWithBitmap('Cannot mask a frame', async () =>
      bitmapOf(patchFrame(await pixelsOf(base), await pixelsOf(source), rects)),
    ),
};

expose(api);
