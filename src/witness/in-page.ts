import type { Action, Point, Rect } from '../core/types.js';
import type { Sight, Witness } from '../core/watch/platform.js';
import { PARTS, startProbe } from './probe/probe.js';
import { concernsAction } from './validators/network.js';
import type { Signals } from './validators/signals.js';
import { activityOf, testimonyOf } from './validators/verify.js';

function shifted(rects: readonly Rect[], by: Point): Rect[] {
  return rects.map((rect) => ({ ...rect, x: rect.x + by.x, y: rect.y + by.y }));
}

/**
 * The witness of an agent that runs in the page. With `within`, the watch loop counts from that element's corner and
 * only what happens inside it is evidence. A page cannot see its new tabs, downloads or dialogs.
 */
export function witnessInPage(action: Action, masks: readonly Rect[], within?: Element): Witness {
  const origin: Point = within?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const back: Point = { x: -origin.x, y: -origin.y };
  const { type, x, y } = action;
  const aim = x === undefined || y === undefined ? { type } : { type, x: x + origin.x, y: y + origin.y };
  const probe = startProbe(PARTS, { action: aim, masks: shifted(masks, origin), inPage: { within } });
  const startUrl = location.href;
  let scene: ReturnType<typeof probe.begin>;
  let signals: Signals;
  const inViewport = (sight: Sight): Sight => ({ ...sight, changes: shifted(sight.changes, origin) });
  const testimony = testimonyOf(() => signals);

  return {
    ...testimony,
    newPage: false,
    async begin() {
      scene = probe.begin();
    },
    async poll() {
      const page = probe.report();
      signals = {
        action,
        startUrl,
        scene,
        page,
        presses: page.presses,
        secrets: scene.blank.secrets,
        requests: page.requests.filter(({ url }) => concernsAction(url, startUrl)),
        hasRequested: page.requests.length > 0,
        hasNavigated: false,
        tabs: [],
        downloads: [],
        dialogs: [],
        exceptions: [],
      };
      const { busy, ambient, affected } = activityOf(signals);
      return { busy, ambient: shifted(ambient, back), affected: shifted(affected, back) };
    },
    findings: (sight) => testimony.findings(inViewport(sight)),
    neverLanded: (sight) => testimony.neverLanded(inViewport(sight)),
    close: async () => probe.stop(),
  };
}
