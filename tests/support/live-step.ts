import { liveStep } from '../core/live-step.js';

/** A click after which the page shows one new line. `pixels` is any verdict on its frames. */
export function liveStepSaying(text, pixels) {
  const box = { x: 40, y: 160, width: 260, height: 18 };
  const setting = { size: 16, colour: 'plain', isFloating: false, isListed: false, isOnScreen: true };
  const page = {
    lines: [{ text, box, role: 'alert', change: 'added', ...setting, isCaused: true, isRepeated: false }],
    lineCounts: { added: 1, removed: 0, brief: 0, kept: 0 },
    changed: [box],
    reacted: true,
  };
  return liveStep({ page, pixels, differences: [box] });
}
