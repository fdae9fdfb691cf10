import type { Rect } from '../types.js';

export const LINE_ROLES = ['text', 'heading', 'alert', 'control', 'dialog', 'response', 'script'] as const;
export const LINE_CHANGES = ['added', 'removed', 'brief', 'kept'] as const;

/** A line of text, whether the DOM, the browser or the reader supplied it. */
export interface Line {
  text: string;
  /** Has no area if the line is not drawn in the page: a native dialog's, a response's or a script's. */
  box: Rect;
  role: (typeof LINE_ROLES)[number];
  /** `brief` came and went again. */
  change: (typeof LINE_CHANGES)[number];
}
