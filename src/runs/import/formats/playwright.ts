import type { Point } from '../../../core/types.js';
import { nameOf } from '../../folder.js';
import type { ActionFields, Draft, Importer, Source } from '../importer.js';
import { pictureBeside } from '../support/find-picture.js';
import { jsonLines } from '../support/json.js';
import { actionOfCall, type CallParameters } from '../support/playwright-actions.js';

interface TraceEvent {
  type: string;
  callId: string;
  pageId: string;
  title: string;
  method: string;
  params: CallParameters;
  point: Point;
  error: { message: string };
  snapshot: { callId: string; pageId: string };
  phase: string;
  file: string;
  /** The name of a screencast frame, in older traces. */
  sha1: string;
  width: number;
  startTime: number;
  timestamp: number;
  wallTime: number;
  monotonicTime: number;
  frameSwapWallTime: number;
}

interface Call {
  method: string;
  action?: ActionFields;
  startTime: number;
  pageId?: string;
  point?: Partial<Point>;
  error?: string;
  /** Files by phase: `before`, `action` (once the element is in view) and `after`. */
  screenshots: Map<string | undefined, string>;
}

interface ScreencastFrame {
  file: string;
  time: number;
  /** Of the viewport; the picture is often smaller. */
  width?: number;
}

interface Trace {
  title?: string;
  calls: Call[];
  screencasts: Map<string | undefined, ScreencastFrame[]>;
  damaged?: string;
}

/** Calls that leave the page alone, so that a later screenshot still shows the last action's effect. */
const ONLY_LOOKS =
  /^(?:expect|wait|is[A-Z]|query|get|inner|textContent|inputValue|screenshot|title|content|aria|bounding|__)/;
/** The screencast keeps about one frame in 200 ms, so a shorter pause without one proves nothing. */
const SHORTEST_PAUSE_MS = 250;
const ADVICE = 'Record with snapshots: { screen: true }.';

export const playwright: Importer = {
  name: 'Playwright trace',
  // The test runner's own test.trace holds no pages.
  recognises: ({ path }) => path.endsWith('.trace') && nameOf(path) !== 'test.trace',
  async *read(source) {
    const trace = await readTrace(source);
    const hasScreenshots = trace.calls.some((call) => call.screenshots.size > 0);
    let number = 0;
    for (const [index, call] of trace.calls.entries()) {
      if (!call.action) continue;
      const draft = (hasScreenshots ? fromScreenshots : fromScreencast)(source, trace, index);
      const note = [call.error && `Playwright reported: ${call.error.slice(0, 300)}`, draft.note].join(' ').trim();
      yield { number: ++number, task: trace.title, ...draft, note: note || undefined };
    }
    if (trace.damaged) yield { number: number + 1, damaged: trace.damaged };
  },
};

async function readTrace({ file }: Source): Promise<Trace> {
  const trace: Omit<Trace, 'calls'> = { screencasts: new Map() };
  const calls = new Map<string | undefined, Call>();
  let wallOffset = NaN;
  let shownPage: string | undefined;
  let pointer: Partial<Point> | undefined;
  for await (const { value: event, damaged } of jsonLines<TraceEvent>(file)) {
    trace.damaged ??= damaged;
    if (event?.type === 'context-options') {
      trace.title = event.title;
      wallOffset = Number(event.wallTime) - Number(event.monotonicTime);
    } else if (event?.type === 'before') {
      const { method = '', params = {}, startTime = 0, pageId = shownPage } = event;
      if (params.x !== undefined) pointer = { x: params.x, y: params.y };
      const point = /^(?:mouse|touchscreen)/.test(method) ? pointer : undefined;
      calls.set(event.callId, {
        method,
        action: actionOfCall(method, params),
        startTime,
        pageId,
        point,
        screenshots: new Map(),
      });
    } else if (event?.type === 'screencast-frame') {
      shownPage = event.pageId;
      // A frame arrives later than it was drawn.
      const time = Number(event.frameSwapWallTime) - wallOffset || Number(event.timestamp);
      if (!trace.screencasts.has(shownPage)) trace.screencasts.set(shownPage, []);
      trace.screencasts
        .get(shownPage)!
        .push({ file: event.file ?? `resources/${event.sha1}`, time, width: event.width });
    } else if (event) {
      const call = calls.get(event.callId ?? event.snapshot?.callId);
      if (!call) continue;
      call.pageId = event.pageId ?? event.snapshot?.pageId ?? call.pageId;
      call.point ??= event.point;
      call.error ??= event.error?.message;
      if (event.type === 'screenshot' && event.file) call.screenshots.set(event.phase, event.file);
    }
  }
  return { ...trace, calls: [...calls.values()] };
}

/** A call's own after screenshot is taken at once, so the last one before the script acts again is more settled. */
function fromScreenshots(source: Source, { calls }: Trace, index: number): Partial<Draft> {
  const { screenshots, pageId, action, point } = calls[index]!;
  const before = screenshots.get('action') ?? screenshots.get('before');
  let after = screenshots.get('after');
  for (let next = index + 1; next < calls.length; next++) {
    const later = calls[next]!;
    const onlyLooks = ONLY_LOOKS.test(later.method);
    const phases = onlyLooks ? ['after', 'before'] : ['before', 'action'];
    if (later.pageId === pageId) after = phases.map((phase) => later.screenshots.get(phase)).find(Boolean) ?? after;
    if (!onlyLooks) break;
  }
  return {
    before: before ? pictureBeside(source, before) : undefined,
    after: after ? pictureBeside(source, after) : undefined,
    action: { ...action, ...point },
  };
}

function fromScreencast(source: Source, { calls, screencasts }: Trace, index: number): Partial<Draft> {
  const { pageId, action, point, startTime } = calls[index]!;
  const frames = screencasts.get(pageId) ?? (screencasts.size === 1 ? [...screencasts.values()][0] : undefined);
  if (!frames) return { skipped: `The trace has no pictures of this page. ${ADVICE}` };
  let next = index + 1;
  while (next < calls.length && ONLY_LOOKS.test(calls[next]!.method)) next++;
  const endTime = calls[next]?.startTime ?? Infinity;
  const [before, after] = [startTime, endTime].map((time) => lastFrameBefore(frames, time));
  if (!before || !after || (before === after && endTime - startTime < SHORTEST_PAUSE_MS)) {
    return { skipped: `The script was faster than the screencast, which has no frames of this action. ${ADVICE}` };
  }
  return {
    before: pictureBeside(source, before.file),
    after: pictureBeside(source, after.file),
    action({ width }) {
      const scale = width / (before.width ?? width);
      return { ...action, ...(point && { x: Number(point.x) * scale, y: Number(point.y) * scale }) };
    },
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
