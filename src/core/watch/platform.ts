import type { Action, Rect, Verdict } from '../types.js';
import type { Finding } from './fuse.js';

export interface Size {
  width: number;
  height: number;
}

/** One captured frame. `width` and `height` are the picture's own pixels. */
export interface Shot<Picture> extends Size {
  picture: Picture;
  /** What the picture covers, in the units of actions and masks: CSS pixels of the viewport. */
  viewport: Size;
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
  /** Starts to collect the browser's own signals for one step. Without it, pixels and timing decide. */
  witness?(action: Action, masks: readonly Rect[]): Promise<Witness>;
}

/** What the browser knows at one moment. Rectangles are in CSS pixels of the viewport. */
export interface Activity {
  /** Work that the action started is still under way: a request, a navigation, a short timer. */
  busy: boolean;
  /** Elements that change by themselves. */
  ambient: Rect[];
  /** Elements that reacted to the action, which must not be ignored even if they also move by themselves. */
  affected: Rect[];
}

/** What the loop saw, for a witness to weigh its own signals against. */
export interface Sight {
  pixels: Verdict;
  /** What differs between the judged frames, in CSS pixels, apart from carets, masks and ambient motion. */
  changes: Rect[];
  /** The deadline came while something that the action started was still moving. */
  isMoving: boolean;
}

/** Follows one step from inside the browser. */
export interface Witness {
  /** The loop has not seen this document yet, so it must learn what moves on it. */
  readonly newPage: boolean;
  /** The before frame is taken and the action is about to run. */
  begin(): Promise<void>;
  poll(): Promise<Activity>;
  /** Judges the state at the last poll. */
  findings(sight: Sight): Finding[];
  /** The action provably did not get through. */
  neverLanded(sight: Sight): boolean;
  /** Equal for equal states of the page; undefined where the page's state cannot be read. */
  state(): string | undefined;
  /** Text that must not appear in a verdict. */
  secrets(): string[];
  /** Removes every listener. Never rejects. */
  close(): Promise<void>;
}
