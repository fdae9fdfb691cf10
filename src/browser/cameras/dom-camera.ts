import type { SnapdomOptions } from '@zumer/snapdom';
import { asCriticError, CriticError } from '../../core/errors.js';
import { describeValue } from '../../core/input.js';
import { areaOf } from '../viewport.js';
import type { Camera } from './camera.js';

const DRAWING: SnapdomOptions = {
  backgroundColor: '#fff',
  // The critic reads CSS pixels well, and every pixel more is drawn on the main thread.
  dpr: 1,
  // Yields to the page while it clones a large document.
  fast: false,
  // A remembered drawing would miss what the library cannot observe, and turn an effect into a no-op.
  invalidate: true,
};

async function draw(element?: Element): Promise<HTMLCanvasElement> {
  const { snapdom } = await import('@zumer/snapdom');
  if (element) return snapdom.toCanvas(element, DRAWING);

  // The library puts spacers of not quite the same size in place of what lies outside its clip. Above the viewport they
  // would push the picture out of line with the action's point, so only what lies below is clipped away.
  const { width, height } = areaOf();
  const top = scrollY;
  const clip = { x: scrollX, y: 0, width, height: top + height };
  const drawing = await snapdom(document.documentElement, { ...DRAWING, clip });
  return drawing.toCanvas({ crop: { x: drawing.meta.contentX, y: drawing.meta.contentY + top, width, height } });
}

/**
 * Draws the viewport, or one element, from the DOM. It needs no prompt and works on phones, but it is slower than
 * `shareTab` and leaves out what other origins forbid it to read.
 */
export function domCamera(element?: Element): Camera {
  // Not `instanceof`, which would refuse an iframe's elements.
  if (element !== undefined && element?.nodeType !== Node.ELEMENT_NODE) {
    throw new CriticError('bad-input', `domCamera takes an element or nothing, not ${describeValue(element)}.`);
  }
  return {
    element,
    showsPage: true,
    grab: () =>
      draw(element).catch((error: unknown) => {
        throw asCriticError(error, 'capture-failed', 'Cannot draw the page');
      }),
  };
}
