import { nameOf } from '../../folder.js';
import { joinNotes, type ActionFields, type Draft, type Importer, type Source } from '../importer.js';
import { pictureBeside } from '../support/find-picture.js';
import { gesturesOf, type Gesture } from '../support/playwright-gestures.js';
import { readTrace, type ScreencastFrame, type Trace } from '../support/playwright-trace.js';

/** Calls that leave the page alone, so that a later screenshot still shows the last action's effect. */
const ONLY_LOOKS =
  /^(?:expect|wait|is[A-Z]|query|get|inner|textContent|inputValue|screenshot|title|content|aria|bounding|__)/;
/** The screencast keeps about one frame in 200 ms, so a shorter pause without one proves nothing. */
const SHORTEST_PAUSE_MS = 250;
const ADVICE = 'Record with snapshots: { screen: true }, from Playwright 1.63.';
const DOUBTFUL_ZOOM =
  "The trace does not tell this phone page's zoom, so the action's point is left out. Record with snapshots: { dom: true }.";

export const playwright: Importer = {
  name: 'Playwright trace',
  // The test runner's own test.trace holds no pages.
  recognises: ({ path }) => path.endsWith('.trace') && nameOf(path) !== 'test.trace',
  async *read(source) {
    const trace = await readTrace(source);
    const hasScreenshots = trace.calls.some((call) => call.screenshots.size > 0);
    let number = 0;
    for (const gesture of gesturesOf(trace.calls)) {
      const { error, point, zoom } = trace.calls[gesture.first]!;
      const draft = (hasScreenshots ? fromScreenshots : fromScreencast)(source, trace, gesture);
      const reported = error && `Playwright reported: ${error.slice(0, 300)}`;
      const note = joinNotes(reported, draft.note, point && !zoom && DOUBTFUL_ZOOM);
      yield { number: ++number, task: trace.title, ...draft, note };
    }
    if (trace.damaged) yield { number: number + 1, damaged: trace.damaged };
  },
};

/** `scale` is the picture's pixels for each pixel of the viewport. */
function placed({ calls }: Trace, { first, action }: Gesture, scale = 1): ActionFields {
  const { point, zoom } = calls[first]!;
  return point && zoom ? { ...action, x: point.x * zoom * scale, y: point.y * zoom * scale } : action;
}

/** A call's own after screenshot is taken at once, so the last one before the script acts again is more settled. */
function fromScreenshots(source: Source, trace: Trace, gesture: Gesture): Partial<Draft> {
  const { calls } = trace;
  const { screenshots, pageId } = calls[gesture.first]!;
  const before = screenshots.get('action') ?? screenshots.get('before');
  let after = calls[gesture.last]!.screenshots.get('after');
  for (let next = gesture.last + 1; next < calls.length; next++) {
    const later = calls[next]!;
    const onlyLooks = ONLY_LOOKS.test(later.method);
    const phases = onlyLooks ? ['after', 'before'] : ['before', 'action'];
    if (later.pageId === pageId) after = phases.map((phase) => later.screenshots.get(phase)).find(Boolean) ?? after;
    if (!onlyLooks) break;
  }
  return {
    before: before ? pictureBeside(source, before) : undefined,
    after: after ? pictureBeside(source, after) : undefined,
    action: placed(trace, gesture),
  };
}

function fromScreencast(source: Source, trace: Trace, gesture: Gesture): Partial<Draft> {
  const { calls, screencasts } = trace;
  const { action } = gesture;
  const { pageId, startTime } = calls[gesture.first]!;
  const frames = screencasts.get(pageId) ?? (screencasts.size === 1 ? [...screencasts.values()][0] : undefined);
  if (!frames) return { action, skipped: `The trace has no pictures of this page. ${ADVICE}` };
  let next = gesture.last + 1;
  while (next < calls.length && ONLY_LOOKS.test(calls[next]!.method)) next++;
  const endTime = calls[next]?.startTime ?? Infinity;
  const [before, after] = [startTime, endTime].map((time) => lastFrameBefore(frames, time));
  if (!before || !after || (before === after && endTime - startTime < SHORTEST_PAUSE_MS)) {
    return {
      action,
      skipped: `The script was faster than the screencast, which has no frames of this action. ${ADVICE}`,
    };
  }
  return {
    before: pictureBeside(source, before.file),
    after: pictureBeside(source, after.file),
    action: ({ width }) => placed(trace, gesture, width / (before.width ?? width)),
    note: `The trace has no screenshots of its actions; these screencast frames may lag by one. ${ADVICE}`,
  };
}

function lastFrameBefore(frames: ScreencastFrame[], time: number): ScreencastFrame | undefined {
  let [low, high] = [0, frames.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frames[middle]!.time <= time) low = middle + 1;
    else high = middle;
  }
  return frames[low - 1];
}
