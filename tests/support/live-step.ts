const VIEWPORT = { width: 640, height: 400 };
const ADDRESS = 'https://shop.example/basket';

/** A click after which the page shows one new line. `pixels` is any verdict on its frames. */
export function liveStepSaying(text, pixels) {
  const box = { x: 40, y: 160, width: 260, height: 18 };
  const setting = { size: 16, colour: 'plain', isFloating: false, isListed: false, isOnScreen: true };
  const page = {
    url: ADDRESS,
    viewport: VIEWPORT,
    language: 'en',
    state: 'after',
    touches: [],
    fields: [],
    asksPassword: false,
    submitted: false,
    unseen: [],
    panes: [],
    hasScrolled: false,
    lines: [{ text, box, role: 'alert', change: 'added', ...setting, isCaused: true, isRepeated: false }],
    lineCounts: { added: 1, removed: 0, brief: 0, kept: 0 },
    indicators: { busy: 0, turning: 0, pulsing: 0 },
    changed: [box],
    affected: [box],
    ambient: [],
    styled: [],
    reacted: true,
    isOpaque: false,
    hasPendingTimer: false,
    requests: [],
    backgroundUrls: [],
    exceptions: [],
    secrets: [],
  };
  const events = { hasNavigated: false, tabs: [], downloads: [], dialogs: [], exceptions: [], consoleErrors: [] };
  const sight = { pixels, differences: [box], isMoving: false, area: { x: 0, y: 0, ...VIEWPORT } };
  const outset = { url: ADDRESS, controls: [] };
  return {
    action: { type: 'click' },
    outset,
    page,
    requests: [],
    hasRequested: false,
    secrets: [],
    ...events,
    ...sight,
  };
}
