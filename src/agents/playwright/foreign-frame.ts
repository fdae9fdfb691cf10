import type { Frame, Page } from 'playwright-core';
import { distanceTo } from '../../core/pixels/rect.js';
import type { Point, Rect } from '../../core/types.js';
import type { ClosedFrame } from '../../witness/probe/probe.js';
import { isSameBox } from '../../witness/same-box.js';

const MOST_FRAMES = 30;
const FRAME_TEXT_MS = 1000;

export interface ForeignFrame extends ClosedFrame {
  frame: Frame;
}

async function boxOf(frame: Frame): Promise<Rect | null> {
  const element = await frame.frameElement();
  return element.boundingBox().finally(() => element.dispose());
}

/** The frames that the page's probe found closed to it, and those inside them. The outer ones come first. */
export async function foreignFrames(page: Page, closed: readonly ClosedFrame[]): Promise<ForeignFrame[]> {
  if (closed.length === 0) return [];
  const frames = page.frames().slice(1, MOST_FRAMES);
  // Adverts' frames come and go, and one that has gone is not the action's.
  const boxes = await Promise.all(frames.map((frame) => boxOf(frame).catch(() => null)));
  const found: ForeignFrame[] = [];
  for (const [place, frame] of frames.entries()) {
    const box = boxes[place];
    if (!box) continue;
    const outer = found.find((other) => other.frame === frame.parentFrame());
    const own = closed.find((one) => isSameBox(one.box, box));
    const holdsFocus = (): Promise<boolean> =>
      frame
        .locator(':focus')
        .count()
        .then(Boolean, () => false);
    if (outer) found.push({ frame, box, hasFocus: outer.hasFocus && (await holdsFocus()) });
    else if (own) found.push({ frame, box, hasFocus: own.hasFocus });
  }
  return found;
}

/** The one that an action goes into, by its point or else by the focus. */
export function enteredFrame(frames: readonly ForeignFrame[], { x, y }: Partial<Point>): ForeignFrame | undefined {
  return frames.findLast(({ box, hasFocus }) =>
    x === undefined || y === undefined ? hasFocus : distanceTo({ x, y }, box) === 0,
  );
}

export async function textOfFrames(frames: readonly ForeignFrame[]): Promise<string> {
  const textOf = ({ frame }: ForeignFrame): Promise<string> =>
    frame.innerText('body', { timeout: FRAME_TEXT_MS }).catch(() => '');
  return (await Promise.all(frames.map(textOf))).join('\n');
}
