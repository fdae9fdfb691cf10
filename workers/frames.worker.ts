// The watch loop's pixel work. It is apart from the critic's worker, so a look at the page never waits for a verdict.
import { expose, transfer } from 'comlink';
import { decode } from '../src/browser/worker/decode.js';
import { replyTo, type FramesWorker, type Parcel, type Reply } from '../src/browser/worker/protocol.js';
import type { Frame } from '../src/core/types.js';
import { changedRects, patchFrame } from '../src/core/watch/frames.js';

function pixelsOf(parcel: Parcel): Promise<Frame> {
  return decode(parcel, "The camera's picture");
}

async function replyWithBitmap(context: string, draw: () => Promise<Frame>): Promise<Reply<ImageBitmap>> {
  const reply = await replyTo(context, async () => {
    const { data, width, height } = await draw();
    return createImageBitmap(new ImageData(new Uint8ClampedArray(data), width, height));
  });
  return transfer(reply, 'value' in reply ? [reply.value] : []);
}

const api: FramesWorker = {
  decode: (picture) => replyWithBitmap('Cannot decode a frame', () => pixelsOf(picture)),
  compare: (first, second) =>
    replyTo('Cannot compare frames', async () => changedRects(await pixelsOf(first), await pixelsOf(second))),
  patch: (base, source, rects) =>
    replyWithBitmap('Cannot mask a frame', async () => patchFrame(await pixelsOf(base), await pixelsOf(source), rects)),
};

expose(api);
