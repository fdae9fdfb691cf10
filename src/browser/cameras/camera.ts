import { CriticError } from '../../core/errors.js';
import { describeValue } from '../../core/input.js';
import type { Picture } from '../worker/parcel.js';

export interface Camera {
  /** A picture of how things look now. */
  grab(): Picture | Promise<Picture>;
  /** The element whose box the pictures show. Without it, they show the viewport. */
  readonly element?: Element;
  /** The pictures show this page's own DOM, so its events, fields and requests can serve as evidence. */
  readonly showsPage?: boolean;
}

export type CameraSource = Camera | Camera['grab'] | HTMLCanvasElement | HTMLVideoElement;

export function cameraOf(source: CameraSource): Camera {
  if (typeof source === 'function') return { grab: source };
  if (source instanceof HTMLCanvasElement || source instanceof HTMLVideoElement) {
    return {
      grab: () => source,
      get element() {
        return source.getClientRects().length > 0 ? source : undefined;
      },
    };
  }
  if (typeof source?.grab === 'function') return source;
  const forms = '`await shareTab()`, `domCamera()`, a canvas, a video or a function that returns a picture';
  throw new CriticError('bad-input', `The camera must be ${forms}, not ${describeValue(source)}.`);
}
