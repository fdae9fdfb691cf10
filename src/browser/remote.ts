// The page's side of a critic that Node drives in headless Chromium. Only JSON crosses between the two.
import type { LiveStep } from '../core/live/signals.js';
import type { Action, Backend, Critic, LoadProgress, PageControls, Verdict } from '../core/types.js';
import { fromBase64 } from '../runs/bytes.js';
import { loadCritic, type BrowserLoadOptions } from './load-critic.js';
import type { Picture } from './worker/parcel.js';
import { replyTo, type Reply } from './worker/protocol.js';

/** A file's bytes, or RGBA bytes if it has a size. */
export interface WirePicture {
  base64: string;
  size?: { width: number; height: number };
}

export interface WireStep {
  before: WirePicture;
  after: WirePicture;
  action: Action;
  task?: string;
  controls?: PageControls;
}

declare function reportProgress(progress: LoadProgress): Promise<void>;

let critic: Critic<Picture>;

function pictureOf({ base64, size }: WirePicture): Picture {
  // Not by fetching a data URL: the debugging connection would keep a copy of every request.
  const data = fromBase64(base64);
  return size ? { data, ...size } : data;
}

export function load(options: BrowserLoadOptions): Promise<Reply<Backend>> {
  return replyTo('Cannot start the critic', async () => {
    let reported = Promise.resolve();
    critic = await loadCritic({ ...options, onProgress: (progress) => void (reported = reportProgress(progress)) });
    await reported;
    return critic.backend;
  });
}

export function score({ before, after, ...meant }: WireStep): Promise<Reply<Verdict>> {
  return replyTo('The critic failed', () =>
    critic.score({ before: pictureOf(before), after: pictureOf(after), ...meant }),
  );
}

export function weigh(step: LiveStep): Promise<Reply<Verdict>> {
  return replyTo('The critic failed', () => critic.weigh!(step));
}
