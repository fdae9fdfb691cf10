import type { ElementHandle, Frame, Page } from 'playwright-core';
import { distanceTo } from '../../core/pixels/rect.js';
import type { Action, Point, Rect } from '../../core/types.js';

const MOST_FRAMES = 30;
const FRAME_TEXT_MS = 1000;

export interface PlacedFrame {
  frame: Frame;
  /** Its corner in the page's viewport. */
  origin: Point;
}

/** The frames that show, and that the probe of the document around them cannot enter. */
async function foreignFrames(page: Page): Promise<{ frame: Frame; box: Rect; hasFocus: boolean }[]> {
  const place = async (frame: Frame): ReturnType<typeof foreignFrames> => {
    const element = (await frame.frameElement()) as ElementHandle<HTMLIFrameElement>;
    try {
      const [box, { isOpen, hasFocus }] = await Promise.all([
        element.boundingBox(),
        element.evaluate((node) => ({
          isOpen: !!node.contentDocument,
          hasFocus: node.ownerDocument.activeElement === node,
        })),
      ]);
      return box && !isOpen ? [{ frame, box, hasFocus }] : [];
    } finally {
      await element.dispose();
    }
  };
  // Adverts' frames come and go, and one that has gone is not the action's.
  const frames = page.frames().slice(1, MOST_FRAMES);
  return (await Promise.all(frames.map((frame) => place(frame).catch(() => [])))).flat();
}

/** The frame of another origin that an action goes into, by its point or else by the focus. */
export async function foreignFrameOf(page: Page, { x, y }: Action): Promise<PlacedFrame | undefined> {
  const entered = (await foreignFrames(page)).findLast(({ box, hasFocus }) =>
    x === undefined || y === undefined ? hasFocus : distanceTo({ x, y }, box) === 0,
  );
  return entered && { frame: entered.frame, origin: { x: entered.box.x, y: entered.box.y } };
}

/** The text that shows in frames of other origins. */
export async function foreignText(page: Page): Promise<string> {
  const textOf = ({ frame }: { frame: Frame }): Promise<string> =>
    frame.innerText('body', { timeout: FRAME_TEXT_MS }).catch(() => '');
  return (await Promise.all((await foreignFrames(page)).map(textOf))).join('\n');
}
