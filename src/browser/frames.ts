import { transfer } from 'comlink';
import type { Rect } from '../core/types.js';
import { WorkerLink } from './worker/link.js';
import { moving, pack, withParcels, type Picture } from './worker/parcel.js';
import type { FramesWorker, Parcel } from './worker/protocol.js';

const DEADLINE_MS = 20_000;
const NAME = "The camera's picture";

let shared: WorkerLink<FramesWorker> | undefined;

/** One small worker serves every watcher of the page. It keeps nothing between calls. */
function worker(): WorkerLink<FramesWorker> {
  if (!shared?.isAlive) {
    shared = new WorkerLink(new Worker(new URL('../../workers/frames.worker.js', import.meta.url), { type: 'module' }));
  }
  return shared;
}

function withPair<Result>(
  pair: [ImageBitmap, ImageBitmap],
  use: (first: Parcel, second: Parcel) => Promise<Result>,
): Promise<Result> {
  return withParcels(
    pair.map((bitmap) => pack(bitmap, NAME)),
    async (packed) => {
      const [first, second] = await packed;
      return use(moving(first, [first]), moving(second, [second]));
    },
  );
}

/** A bitmap of our own, whatever form the camera gave. */
export async function bitmapOf(picture: Picture): Promise<ImageBitmap> {
  const parcel = await pack(picture, NAME);
  return parcel instanceof ImageBitmap ? parcel : worker().call((remote) => remote.decode(parcel), DEADLINE_MS);
}

/** Turning a video's frame into RGBA takes several milliseconds, so the worker does it. */
export function bitmapOfVideo(video: HTMLVideoElement): Promise<ImageBitmap> {
  const frame = new VideoFrame(video);
  return worker().call((remote) => remote.convert(transfer(frame, [frame])), DEADLINE_MS);
}

export function compare(a: ImageBitmap, b: ImageBitmap): Promise<Rect[]> {
  return withPair([a, b], (first, second) => worker().call((remote) => remote.compare(first, second), DEADLINE_MS));
}

export function patch(base: ImageBitmap, source: ImageBitmap, rects: Rect[]): Promise<ImageBitmap> {
  return withPair([base, source], (first, second) =>
    worker().call((remote) => remote.patch(first, second, rects), DEADLINE_MS),
  );
}
