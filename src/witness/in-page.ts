import { activityOf } from '../core/live/activity.js';
import { isToOwnSite } from '../core/live/requests.js';
import type { Signals } from '../core/live/signals.js';
import { shift } from '../core/pixels/rect.js';
import type { Action, Point, Rect } from '../core/types.js';
import type { Witness } from '../core/watch/platform.js';
import { startProbe, type Beginning } from './probe/probe.js';
import { probeSettings } from './settings.js';
import { installTaps } from './taps.js';

/**
 * The witness of an agent that runs in the page. With `within`, the watch loop counts from that element's corner and
 * only what happens inside it is evidence. A page cannot see its new tabs, downloads, dialogs or console.
 */
export function witnessInPage(action: Action, masks: readonly Rect[], within?: Element): Witness {
  const { x, y }: Point = within?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const fromCorner = (rects: Rect[]): Rect[] => rects.map((rect) => shift(rect, { x: -x, y: -y }));
  const settings = probeSettings(action, masks, { x, y });
  const taps = installTaps(settings.channel);
  const probe = startProbe({ ...settings, inPage: { within } });
  let beginning: Beginning;
  let signals: Signals;

  return {
    newPage: false,
    origin: { x, y },
    signals: () => signals,
    async begin() {
      beginning = probe.begin();
    },
    async poll() {
      const page = probe.report();
      const { outset, blank } = beginning;
      signals = {
        outset,
        page,
        secrets: [...blank.secrets, ...page.secrets],
        requests: page.requests.filter((request) => isToOwnSite(request, outset.url)),
        hasRequested: page.requests.length > 0,
        hasNavigated: false,
        tabs: [],
        downloads: [],
        dialogs: [],
        exceptions: page.exceptions,
        consoleErrors: [],
      };
      const { busy, ambient, affected } = activityOf(signals);
      return { busy, ambient: fromCorner(ambient), affected: fromCorner(affected) };
    },
    texts: async () => probe.texts(),
    async close() {
      probe.stop();
      taps.stop();
    },
  };
}
