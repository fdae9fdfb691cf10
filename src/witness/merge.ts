import type { Control, Outset, Report } from '../core/live/signals.js';
import { shift } from '../core/pixels/rect.js';
import type { Point, Rect } from '../core/types.js';

/** Keeps the ids of a frame's controls apart from those of the page's. */
const FRAME_IDS = 1_000_000;

function placed<Found extends Control>(control: Found, origin: Point): Found {
  return { ...control, id: control.id + FRAME_IDS, box: shift(control.box, origin) };
}

export function mergeOutsets(page: Outset, frame: Outset, origin: Point): Outset {
  return {
    url: page.url,
    aimed: frame.aimed ? placed(frame.aimed, origin) : undefined,
    controls: [...frame.controls.map((control) => placed(control, origin)), ...page.controls],
  };
}

/** One report of a page and of the frame of another origin that the action went into. */
export function mergeReports(page: Report, frame: Report, origin: Point): Report {
  const moved = <Found extends Control>(control: Found): Found => placed(control, origin);
  const rects = (name: 'changed' | 'affected' | 'ambient' | 'styled'): Rect[] => [
    ...page[name],
    ...frame[name].map((rect) => shift(rect, origin)),
  ];
  const sum = <Name extends string>(a: Record<Name, number>, b: Record<Name, number>): Record<Name, number> =>
    Object.fromEntries(Object.entries<number>(a).map(([name, count]) => [name, count + b[name as Name]])) as typeof a;
  const touches = frame.touches.map((touch) => ({
    ...touch,
    control: touch.control && moved(touch.control),
    peers: touch.peers.map(moved),
  }));
  return {
    ...page,
    state: page.state + frame.state,
    touches: [...page.touches, ...touches],
    fields: [...frame.fields.map(moved), ...page.fields],
    focus: frame.focus ? { ...frame.focus, control: moved(frame.focus.control) } : page.focus,
    hover: frame.hover ? { ...frame.hover, shows: moved(frame.hover.shows) } : page.hover,
    refusal: frame.refusal ?? page.refusal,
    unseen: [...page.unseen, ...frame.unseen],
    panes: [...page.panes, ...frame.panes.map(moved)],
    lines: [...frame.lines.map((line) => ({ ...line, box: shift(line.box, origin) })), ...page.lines],
    lineCounts: sum(page.lineCounts, frame.lineCounts),
    indicators: sum(page.indicators, frame.indicators),
    changed: rects('changed'),
    affected: rects('affected'),
    ambient: rects('ambient'),
    styled: rects('styled'),
    submitted: page.submitted || frame.submitted,
    hasScrolled: page.hasScrolled || frame.hasScrolled,
    reacted: page.reacted || frame.reacted,
    isOpaque: frame.isOpaque,
    hasPendingTimer: page.hasPendingTimer || frame.hasPendingTimer,
    requests: [...page.requests, ...frame.requests],
    backgroundUrls: [...page.backgroundUrls, ...frame.backgroundUrls],
    secrets: [...page.secrets, ...frame.secrets],
  };
}
