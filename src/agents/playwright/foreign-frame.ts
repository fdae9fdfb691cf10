import type { ElementHandle, Frame, Page } from 'playwright-core';
import { distanceTo } from '../../core/pixels/rect.js';
import type { Action, Point } from '../../core/types.js';

const MOST_FRAMES = 30;

export interface PlacedFrame {
  frame: Frame;
  /** Its corner in the page's viewport. */
  origin: Point;
}

/** The frame of another origin that an action goes into, by its point or else by the focus. The page's probe cannot. */
export async function foreignFrameOf(page: Page, { x, y }: Action): Promise<PlacedFrame | undefined> {
  const place = async (frame: Frame): Promise<PlacedFrame[]> => {
    const element = (await frame.frameElement()) as ElementHandle<HTMLIFrameElement>;
    try {
      const [box, facts] = await Promise.all([
        element.boundingBox(),
        element.evaluate((node) => ({
          isOpen: !!node.contentDocument,
          hasFocus: node.ownerDocument.activeElement === node,
        })),
      ]);
      if (!box || facts.isOpen) return [];
      const isEntered = x === undefined || y === undefined ? facts.hasFocus : distanceTo({ x, y }, box) === 0;
      return isEntered ? [{ frame, origin: { x: box.x, y: box.y } }] : [];
    } finally {
      await element.dispose();
    }
  };
  // Adverts' frames come and go, and one that has gone is not the action's.
  const placed = await Promise.all(
    page
      .frames()
      .slice(1, MOST_FRAMES)
      .map((frame) => place(frame).catch(() => [])),
  );
  return placed.flat().at(-1);
}
