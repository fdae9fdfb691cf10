import type { Point, Rect, Verdict } from '../../core/types.js';
import { areaOf } from '../viewport.js';
import { layerHidden, layerShown } from './concealment.js';
import { canvasOf, heatPatches, type Patch } from './heat.js';
import { pin, type Pin, type Position } from './pin.js';
import { STYLES } from './styles.js';

/** Where a verdict belongs on the page, in CSS pixels of the viewport. */
export interface Placement {
  /** The action's point. */
  point?: Point;
  /** The element that the after picture shows, if it does not show the viewport. */
  element?: Element;
  /** What the after picture covers. The element's box or the viewport by default. */
  area?: Rect;
}

export interface Overlay {
  /** Replaces whatever the overlay showed. */
  show(verdict: Verdict, placement?: Placement): void;
  /** Takes the overlay out of the page until the next `show`. */
  hide(): void;
}

interface Mark {
  node: HTMLElement;
  pin: Pin;
  /** The node's top left corner and scale when its pin is at `position`. */
  place(position: Position): Position;
}

const RING_RADIUS = 13;
const LABEL_GAP = 22;
const EDGE_GAP = 8;

function box(className: string, text = ''): HTMLElement {
  return Object.assign(document.createElement('div'), { className, textContent: text });
}

function centreOf({ bounds }: Patch, area: Rect): Point {
  return {
    x: area.x + (bounds.x + bounds.width / 2) * area.width,
    y: area.y + (bounds.y + bounds.height / 2) * area.height,
  };
}

function heatMark(patch: Patch, area: Rect, root: Element): Mark {
  const node = canvasOf(patch);
  const width = patch.bounds.width * area.width;
  const height = patch.bounds.height * area.height;
  node.className = 'heat';
  Object.assign(node.style, { width: `${width}px`, height: `${height}px` });
  return {
    node,
    pin: pin(centreOf(patch, area), root),
    place: ({ x, y, scale }) => ({ x: x - width / 2, y: y - height / 2, scale }),
  };
}

function pointMark(point: Point, root: Element): Mark {
  return {
    node: box('point'),
    pin: pin(point, root),
    place: ({ x, y }) => ({ x: x - RING_RADIUS, y: y - RING_RADIUS, scale: 1 }),
  };
}

function verdictMark(verdict: Verdict, point: Point, root: Element): Mark {
  const share = Math.round(verdict.outcomes[verdict.outcome] * 100);
  const node = box('verdict', `${verdict.ok ? '✓' : '✕'} ${verdict.outcome} ${share}%`);
  return {
    node,
    pin: pin(point, root),
    place({ x, y }) {
      const { offsetWidth: width, offsetHeight: height } = node;
      const fitsBelow = y + LABEL_GAP + height + EDGE_GAP < innerHeight;
      return {
        x: Math.max(EDGE_GAP, Math.min(x - width / 2, document.documentElement.clientWidth - width - EDGE_GAP)),
        y: fitsBelow ? y + LABEL_GAP : y - LABEL_GAP - height,
        scale: 1,
      };
    },
  };
}

function marksFor(verdict: Verdict, { point, element, area = areaOf(element) }: Placement): Mark[] {
  const root = element ?? document.documentElement;
  const patches = heatPatches(verdict.attention);
  const labelPoint = point ?? (patches[0] ? centreOf(patches[0], area) : { x: area.x + area.width / 2, y: area.y });
  return [
    ...patches.map((patch) => heatMark(patch, area, root)),
    ...(point ? [pointMark(point, root)] : []),
    verdictMark(verdict, labelPoint, root),
  ];
}

/** Measures every mark before it moves any, so the page is laid out once. */
function arrange(marks: Mark[], layer: HTMLElement): void {
  const origin = layer.getBoundingClientRect();
  const corners = marks.map((mark) => {
    const position = mark.pin();
    return position && mark.place(position);
  });
  marks.forEach(({ node }, index) => {
    const corner = corners[index];
    node.style.visibility = corner ? '' : 'hidden';
    if (corner)
      node.style.transform = `translate(${corner.x - origin.x}px, ${corner.y - origin.y}px) scale(${corner.scale})`;
  });
}

/**
 * Draws a verdict's attention map, the action's point and the outcome over the page.
 *
 * @example
 * const watcher = watch(critic, await shareTab(), { overlay: createOverlay() });
 */
export function createOverlay(): Overlay {
  const host = document.createElement('viscritic-overlay');
  host.dataset.capture = 'exclude'; // The DOM camera's mark for what it must leave out.
  host.ariaHidden = 'true';

  // A constructed sheet passes a content security policy that forbids inline styles.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  const shadow = host.attachShadow({ mode: 'open' });
  shadow.adoptedStyleSheets = [sheet];

  // The top layer lies above modal dialogs, and outside the page's transforms and filters.
  const layer = shadow.appendChild(box('layer'));
  layer.popover = 'manual';

  let frameRequest = 0;

  // No event announces every way in which a page can move, so the marks are checked on each frame.
  function follow(marks: Mark[]): void {
    layer.style.zoom = String(1 / Number(getComputedStyle(document.documentElement).zoom || 1));
    arrange(marks, layer);
    frameRequest = requestAnimationFrame(() => follow(marks));
  }

  function hide(): void {
    cancelAnimationFrame(frameRequest);
    host.remove();
    layer.replaceChildren();
    layerHidden(layer);
  }

  function show(verdict: Verdict, placement: Placement = {}): void {
    hide();
    const marks = marksFor(verdict, placement);
    layer.dataset.outcome = verdict.outcome;
    layer.append(...marks.map((mark) => mark.node));
    document.documentElement.append(host);
    layerShown(layer);
    layer.showPopover();
    follow(marks);
  }

  return { show, hide };
}
