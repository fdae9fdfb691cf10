import type { Activity } from '../live/activity.js';
import type { PageText, Signals } from '../live/signals.js';
import type { Action, Point, Rect, Size } from '../types.js';

/** One captured frame. `width` and `height` are the picture's own pixels. */
export interface Shot<Picture> extends Size {
  picture: Picture;
  /** What the picture covers, in the units of actions and masks: CSS pixels of the viewport. */
  viewport: Size;
}

/** A frame taken between steps, and when. */
export interface Glimpse<Picture> {
  picture: Picture & Size;
  at: number;
}

/** All that the watch loop needs from its host. The loop itself never touches a pixel. */
export interface Platform<Picture> {
  /** The signal fires once the loop has given up on this capture. */
  capture(signal: AbortSignal): Promise<Shot<Picture>>;
  /** Where two pictures of one size differ. Run `changedRects` from `frames.ts` wherever the pixels live. */
  compare(first: Picture, second: Picture): Promise<Rect[]>;
  /** A new picture: `base`, with `rects` taken from `source`, which has the same size. See `patchFrame`. */
  patch(base: Picture, source: Picture, rects: Rect[]): Promise<Picture>;
  /** Called once for every picture from `capture` and `patch`, except the two that a step returns. */
  release?(picture: Picture): void;
  /** How the page has looked since the last step, the oldest first. The platform keeps these pictures. */
  glimpses?(): Glimpse<Picture>[];
  /** The secrets seen so far, where several watchers share them. */
  secrets?: Set<string>;
  /** Starts to collect the browser's own signals for one step. Without it, pixels and timing decide. */
  witness?(action: Action, masks: readonly Rect[], deadlineMs: number): Promise<Witness>;
}

/** Follows one step from inside the browser. */
export interface Witness {
  /** The loop has not seen this document yet, so it must learn what moves on it. */
  readonly newPage: boolean;
  /** A dialog or a navigation holds the page up, so nothing can be learnt by watching it idle. */
  readonly isHeldUp?: boolean;
  /** The step answers a dialog. What follows is the effect of this earlier action, which opened it. */
  readonly continues?: Action;
  /** Where the frames begin in the viewport, if not at its corner. */
  readonly origin?: Point;
  /** The before frame is taken and the action is about to run. */
  begin(): Promise<void>;
  poll(): Promise<Activity>;
  /** How the text has stood since the last call, the present last. The first call comes just before the action. */
  texts(): Promise<PageText[]>;
  /** The action may be waiting on a dialog which its caller will not answer until the step has ended. */
  isStuck?(): boolean;
  /** As of the last poll. */
  signals(): Signals;
  /** Removes every listener. Never rejects. */
  close(): Promise<void>;
}
