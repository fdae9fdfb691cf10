import { asCriticError } from '../../core/errors.js';
import { areaOf } from '../viewport.js';
import type { Camera } from './camera.js';

async function draw(element?: Element): Promise<HTMLCanvasElement> {
  const { snapdom } = await import('@zumer/snapdom');
  const { width, height } = areaOf(element);
  return snapdom.toCanvas(element ?? document.documentElement, {
    clip: element ? null : { x: scrollX, y: scrollY, width, height },
    backgroundColor: '#fff',
    // The critic reads CSS pixels well, and every pixel more is drawn on the main thread.
    dpr: 1,
    // Yields to the page while it clones a large document.
    fast: false,
    // A remembered drawing would miss what the library cannot observe, and turn an effect into a no-op.
    invalidate: true,
  });
}

/**
 * Draws the viewport, or one element, from the DOM. It needs no prompt and works on phones, but it is slower than
 * `shareTab` and leaves out what other origins forbid it to read.
 */
export function domCamera(element?: Element): Camera {
  return {
    element,
    showsPage: true,
    grab: () =>
      draw(element).catch((error: unknown) => {
        throw asCriticError(error, 'capture-failed', 'Cannot draw the page');
      }),
  };
}
