import { asCriticError, CriticError, type CriticErrorCode } from '../../core/errors.js';
import type { LiveStep } from '../../core/live/signals.js';
import type { CheckedStep } from '../../core/step.js';
import type { Backend, Frame, LoadProgress, Rect, Verdict } from '../../core/types.js';

/** A picture in a form that can be posted to a worker. */
export type Parcel = ImageBitmap | Blob | Uint8Array | Frame;

/** A failure crosses as data, because a thrown error would lose its class and its code. */
export type Reply<Value> = { value: Value } | { code: CriticErrorCode; message: string };

/** What a worker says unasked. It shares the replies' channel, so it keeps its order among them. */
export interface Notice {
  progress?: LoadProgress;
  /** A download is going on, so a call that takes long has not hung. */
  isBusy?: boolean;
  /** Why the worker can do no more work. */
  broken?: string;
}

export interface LoadRequest {
  /** The URL of each shipped file, which a bundler may have renamed. */
  shipped: Record<string, string>;
  /** The URL of another folder's manifest, if that folder is the model. */
  manifest?: string;
  /** Where to import @huggingface/transformers from, if not from the model folder. */
  transformersUrl?: string;
  backend: Backend | 'auto';
  threshold: number;
  threads: number;
}

export interface CriticWorker {
  load(request: LoadRequest): Promise<Reply<Backend>>;
  score(step: CheckedStep<Parcel>): Promise<Reply<Verdict>>;
  weigh(step: LiveStep): Promise<Reply<Verdict>>;
}

export interface FramesWorker {
  decode(picture: Parcel): Promise<Reply<ImageBitmap>>;
  /** Uses the frame up. */
  convert(frame: VideoFrame): Promise<Reply<ImageBitmap>>;
  compare(first: Parcel, second: Parcel): Promise<Reply<Rect[]>>;
  patch(base: Parcel, source: Parcel, rects: Rect[]): Promise<Reply<ImageBitmap>>;
}

export async function replyTo<Value>(context: string, work: () => Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    const { code, message } = asCriticError(error, 'critic-failed', context);
    return { code, message };
  }
}

export function valueOf<Value>(reply: Reply<Value>): Value {
  if ('code' in reply) throw new CriticError(reply.code, reply.message);
  return reply.value;
}
