import type { Point, Rect } from '../../../core/types.js';
import type { Source } from '../importer.js';
import { jsonLines, type Loose } from './json.js';
import type { CallParameters } from './playwright-actions.js';
import { initialScaleOf, zoomOfBoxes } from './playwright-zoom.js';

interface TraceEvent {
  type: string;
  callId: string;
  pageId: string;
  title: string;
  options: { isMobile: boolean; viewport: { width: number } };
  class: string;
  method: string;
  params: CallParameters;
  point: Point;
  box: Rect;
  error: { message: string };
  snapshot: { callId: string; pageId: string; isMainFrame: boolean; viewport: { width: number }; html: unknown };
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

export interface Call {
  method: string;
  params: Loose<CallParameters>;
  startTime: number;
  pageId?: string;
  /** In the page's CSS pixels, like `box`. */
  point?: Point;
  box?: Rect;
  /** Pixels of the viewport for each of the page's. Only a phone zooms; undefined if the trace does not tell. */
  zoom?: number;
  viewportWidth: number;
  hasEnded?: boolean;
  error?: string;
  /** Files by phase: `before`, `action` (once the element is in view) and `after`. */
  screenshots: Map<string | undefined, string>;
}

export interface ScreencastFrame {
  file: string;
  time: number;
  /** Of the viewport; the picture is often smaller. */
  width?: number;
}

export interface Trace {
  title?: string;
  /** Those on a page, in order. */
  calls: Call[];
  screencasts: Map<string | undefined, ScreencastFrame[]>;
  damaged?: string;
}

/** Calls on anything else, such as a route that answers a request, run beside the script's actions. */
const ON_A_PAGE = /^(?:Page|Frame|ElementHandle)$/;

export async function readTrace({ file }: Source): Promise<Trace> {
  const trace: Omit<Trace, 'calls'> = { screencasts: new Map() };
  const calls = new Map<string | undefined, Call>();
  const layouts = new Map<string | undefined, { initialScale?: number; zoom: number }>();
  let [wallOffset, viewportWidth, isPhone] = [NaN, NaN, false];
  let shownPage: string | undefined;
  for await (const { value: event, damaged } of jsonLines<TraceEvent>(file)) {
    trace.damaged ??= damaged;
    if (event?.type === 'context-options') {
      trace.title = event.title;
      wallOffset = Number(event.wallTime) - Number(event.monotonicTime);
      [viewportWidth, isPhone] = [Number(event.options?.viewport?.width), event.options?.isMobile === true];
    } else if (event?.type === 'before' && ON_A_PAGE.test(event.class ?? 'Page')) {
      const { method = '', params = {}, startTime = 0, pageId = shownPage } = event;
      viewportWidth = params.viewportSize?.width ?? viewportWidth;
      const point = /^(?:mouse|touchscreen)/.test(method) ? pointOf(params) : undefined;
      const zoom = isPhone ? layouts.get(pageId)?.zoom : 1;
      calls.set(event.callId, {
        method,
        params,
        startTime,
        pageId,
        point,
        zoom,
        viewportWidth,
        screenshots: new Map(),
      });
    } else if (event?.type === 'screencast-frame') {
      shownPage = event.pageId;
      // A frame arrives later than it was drawn.
      const time = Number(event.frameSwapWallTime) - wallOffset || Number(event.timestamp);
      const frame = { file: event.file ?? `resources/${event.sha1}`, time, width: event.width };
      if (!trace.screencasts.get(shownPage)?.push(frame)) trace.screencasts.set(shownPage, [frame]);
    } else if (event) {
      const call = calls.get(event.callId ?? event.snapshot?.callId);
      if (call) update(call, event);
      if (!isPhone || !event.snapshot?.isMainFrame) continue;
      // A phone zooms out until the page's width fits, unless the page sets a scale of its own.
      const { pageId, html, viewport } = event.snapshot;
      const initialScale = initialScaleOf(html, layouts.get(pageId)?.initialScale);
      const zoom = Math.max(initialScale ?? 0, viewportWidth / Number(viewport?.width));
      layouts.set(pageId, { initialScale, zoom });
      if (call && !call.hasEnded) call.zoom = zoom;
    }
  }
  if (isPhone && layouts.size === 0) inferZooms([...calls.values()]);
  return { ...trace, calls: [...calls.values()] };
}

function update(call: Call, event: Loose<TraceEvent>): void {
  call.pageId = event.pageId ?? event.snapshot?.pageId ?? call.pageId;
  // An action that is tried again scrolls first, so its last point and screenshot belong together.
  call.point = pointOf(event.point) ?? call.point;
  call.box = (event.box as Rect | undefined) ?? call.box;
  call.error ??= event.error?.message;
  call.hasEnded ||= event.type === 'after';
  if (event.type === 'screenshot' && event.file) call.screenshots.set(event.phase, event.file);
}

function pointOf(given: Partial<Point> | undefined): Point | undefined {
  return given?.x === undefined || given.y === undefined ? undefined : { x: given.x, y: given.y };
}

/** The calls between two navigations are taken to be on pages of one layout. */
function inferZooms(calls: Call[]): void {
  const visits: Call[][] = [];
  for (const [index, call] of calls.entries()) {
    const previous = calls[index - 1];
    const staysOnPage = previous?.viewportWidth === call.viewportWidth && previous.pageId === call.pageId;
    if (!staysOnPage || /^(?:goto|goBack|goForward|setContent)$/.test(call.method)) visits.push([]);
    visits.at(-1)!.push(call);
  }
  for (const visit of visits) {
    const zoom = zoomOfBoxes(visit[0]!.viewportWidth, visit);
    for (const call of visit) call.zoom = zoom;
  }
}
