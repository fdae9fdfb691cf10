import type { Point } from '../../core/types.js';

/** Where a pinned point lies in the viewport now, and how much its surroundings have been magnified since. */
export interface Position extends Point {
  scale: number;
}

/** Gives nothing while the point is scrolled out of its scroller. */
export type Pin = () => Position | undefined;

function deepestElementAt({ x, y }: Point): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

function parentOf(element: Element): Element | null {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
}

const MOVING_PROPERTIES = ['transform', 'rotate', 'scale', 'translate'];

/** The box of a spinner or a pulsing dot swells and shrinks, which would read as a zoom. */
function isUnsteady(element: Element): boolean {
  const { rotate, transform } = getComputedStyle(element);
  if (parseFloat(rotate) || new DOMMatrix(transform).b !== 0) return true;
  return element
    .getAnimations()
    .some(
      ({ effect }) =>
        effect instanceof KeyframeEffect &&
        effect.getTiming().iterations === Infinity &&
        effect.getKeyframes().some((keyframe) => MOVING_PROPERTIES.some((name) => name in keyframe)),
    );
}

/** The element and its ancestors, from the first that neither is nor lies in an unsteady one. */
function steadyLineageOf(start: Element): Element[] {
  let lineage: Element[] = [];
  for (let element: Element | null = start; element; element = parentOf(element)) {
    if (element !== document.documentElement && isUnsteady(element)) lineage = [];
    else lineage.push(element);
  }
  return lineage;
}

/** The product of CSS zoom and transforms. */
function magnificationOf(element: Element, box: DOMRect): number {
  return element instanceof HTMLElement && element.offsetWidth > 0 ? box.width / element.offsetWidth : 1;
}

/** The root's box already moves with its scroll; an inner scroller's box stays while its content moves. */
function innerScrollOf(element: Element): Point {
  return element === document.scrollingElement ? { x: 0, y: 0 } : { x: element.scrollLeft, y: element.scrollTop };
}

/** Widths are fluid and heights grow downward, so x is kept as a share of the width and y as a distance. */
function tie(point: Point, element: Element): Pin {
  const first = element.getBoundingClientRect();
  const firstScroll = innerScrollOf(element);
  const firstMagnification = magnificationOf(element, first);
  return () => {
    const box = element.getBoundingClientRect();
    if (box.width === 0 || first.width === 0) return undefined;
    const scroll = innerScrollOf(element);
    const magnification = magnificationOf(element, box);
    const scale = magnification / firstMagnification;
    return {
      x: box.x + ((point.x - first.x) / first.width) * box.width - (scroll.x - firstScroll.x) * magnification,
      y: box.y + (point.y - first.y) * scale - (scroll.y - firstScroll.y) * magnification,
      scale,
    };
  };
}

function clippersAmong(lineage: Element[]): Element[] {
  const clippers: Element[] = [];
  for (const element of lineage) {
    // The body's overflow belongs to the viewport, and a fixed box escapes its ancestors.
    if (element === document.body || element === document.documentElement) break;
    const { overflow, position } = getComputedStyle(element);
    if (overflow !== 'visible') clippers.push(element);
    if (position === 'fixed') break;
  }
  return clippers;
}

function hides(clipper: Element, { x, y }: Point): boolean {
  const box = clipper.getBoundingClientRect();
  return box.width > 0 && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}

/**
 * Ties a point of the viewport to the element under it, so that it follows scrolls, zooms and reflows.
 * When the page removes that element, the nearest ancestor takes over.
 */
export function pin(point: Point, whenOffscreen: Element): Pin {
  const lineage = steadyLineageOf(deepestElementAt(point) ?? whenOffscreen);
  const ties = lineage.map((element) => tie(point, element));
  // A dialog answers for its backdrop too, so the point may lie outside it from the start.
  const clippers = clippersAmong(lineage).filter((clipper) => !hides(clipper, point));
  return () => {
    for (const locate of ties) {
      const position = locate();
      if (position) return clippers.some((clipper) => hides(clipper, position)) ? undefined : position;
    }
    return undefined;
  };
}
