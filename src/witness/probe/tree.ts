import { area, centre, distanceTo, grow, overlaps, shift, union } from '../../core/pixels/rect.js';
import type { Point, Rect } from '../../core/types.js';
import { isSameBox } from '../same-box.js';
import { viewport } from './viewport.js';

export type Root = Document | ShadowRoot;
type Visit = (element: Element, box: Rect) => void;

/** Tools that draw on the page: this package, its DOM camera and page-agent. */
const TOOLS =
  'viscritic-overlay, viscritic-speck, [data-snapdom-sandbox], [data-snapdom-internal], [data-snapdom-asset],' +
  '[data-page-agent-ignore], #playwright-highlight-container';
export const UNDRAWN = `head, script, style, template, noscript, ${TOOLS}`;
/** In viewports. What lies further off is not walked, which bounds the work on a page of any length. */
const REACH = 1.5;
const MOST_VISITS = 12_000;
/** Of a long list, so many children at a time are passed over if the first and the last are out of reach. */
const RUN = 64;

// `instanceof` would refuse the nodes of a frame.
export const isElement = (node: unknown): node is Element => (node as Node | null)?.nodeType === 1;
export const isText = (node: Node): node is Text => node.nodeType === 3;

/** Null for another origin's frame, and undefined for what is no frame. */
const documentIn = (element: Element): Document | null | undefined => (element as HTMLIFrameElement).contentDocument;

export const styleOf = (element: Element): CSSStyleDeclaration => window.getComputedStyle(element);

export function parentOf(element: Element): Element | null {
  const { assignedSlot, parentElement, parentNode, ownerDocument } = element;
  if (parentNode !== ownerDocument) return assignedSlot ?? parentElement ?? (parentNode as ShadowRoot)?.host ?? null;
  return ownerDocument === document ? null : (ownerDocument.defaultView?.frameElement ?? null);
}

/** The element, then its parent, and so on through shadow roots and frames. */
export function lineage(element: Element, most = Infinity): Element[] {
  const elements: Element[] = [];
  for (let node: Element | null = element; node && elements.length < most; node = parentOf(node)) elements.push(node);
  return elements;
}

export const contains = (outer: Element, inner: Element): boolean => lineage(inner).includes(outer);

/** The children as they are drawn. */
export function childrenOf(element: Element): Node[] {
  const inner = documentIn(element)?.documentElement;
  if (inner) return [inner];
  const assigned = (element as Partial<HTMLSlotElement>).assignedNodes?.();
  if (assigned?.length) return assigned;
  // Several times quicker than the iterator of `childNodes`.
  const nodes: Node[] = [];
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** Where a document's own viewport begins. */
export function originOf(inner: Document): Point {
  const frame = inner === document ? null : inner.defaultView?.frameElement;
  return frame ? shift(boxOf(frame), { x: frame.clientLeft, y: frame.clientTop }) : viewport.origin();
}

export function boxOf(measured: Element | Range): Rect {
  const { x, y, width, height } = measured.getBoundingClientRect();
  const owner = (isElement(measured) ? measured : measured.startContainer).ownerDocument;
  return shift({ x, y, width, height }, originOf(owner ?? document));
}

export function isShown(element: Element): boolean {
  if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return true;
  const parent = parentOf(element);
  return !!parent && styleOf(element).display === 'contents' && isShown(parent);
}

export const screen = (): Rect => ({ x: 0, y: 0, ...viewport.size() });

export const isInView = (box: Rect): boolean => overlaps(box, screen());

export function isOnScreen(element: Element): boolean {
  const box = boxOf(element);
  return isInView(box) && box.width > 1 && box.height > 1 && isShown(element);
}

/** Everything at a point, topmost first. */
export function stackAt(point: Point, root: Root = document): Element[] {
  const origin = originOf(root.ownerDocument ?? (root as Document));
  const stack = root.elementsFromPoint(point.x - origin.x, point.y - origin.y).filter((one) => !one.closest(TOOLS));
  const inner = stack[0] && (stack[0].shadowRoot ?? documentIn(stack[0]));
  return inner && inner !== root ? [...new Set([...stackAt(point, inner), ...stack])] : stack;
}

export function focusedIn(root: Root = document): Element | undefined {
  const element = root.activeElement;
  if (!element || (element === element.ownerDocument.body && !(element as HTMLElement).isContentEditable)) return;
  const inner = element.shadowRoot ?? documentIn(element);
  return (inner && focusedIn(inner)) ?? element;
}

function liesOutside(run: Element[], reach: Rect): boolean {
  const ends = [run[0], run[run.length - 1]].map(boxOf);
  return ends.every((box) => area(box) > 0) && !overlaps(union(ends[0], ends[1]), reach);
}

/** The page as one tree, through open shadow roots and frames of the same origin. */
export class Tree {
  private readonly roots = new Set<Root>([document]);
  private readonly adopters: ((root: Root) => void)[] = [];

  /** `within`: the element that the camera shows, if not the viewport. */
  constructor(
    private readonly masks: readonly Rect[],
    private readonly within?: Element,
  ) {
    this.walk(() => {});
  }

  /** Calls `adopt` for each root, now and as further ones are found. */
  onRoot(adopt: (root: Root) => void): void {
    this.adopters.push(adopt);
    this.roots.forEach(adopt);
  }

  all(selector: string): Element[] {
    return [...this.roots].flatMap((root) => [...root.querySelectorAll(selector)]);
  }

  animations(): Animation[] {
    return [...this.roots].flatMap((root) => root.getAnimations());
  }

  /** Visits the elements on and near the screen. Returns those that were too far off, whose insides are not known. */
  walk(visit: Visit, isWanted: (element: Element) => boolean = () => false): Set<Element> {
    return viewport.holdingStill(() => this.walkNow(visit, isWanted));
  }

  private walkNow(visit: Visit, isWanted: (element: Element) => boolean): Set<Element> {
    const distant = new Set<Element>();
    const reach = grow(screen(), REACH * window.innerWidth, REACH * window.innerHeight);
    // Breadth first, so that a toast at the end of a huge page is met before the budget runs out.
    const queue: Element[] = document.documentElement ? [document.documentElement] : [];
    let visits = 0;
    for (const element of queue) {
      const box = boxOf(element);
      const isFar = area(box) > 0 && !overlaps(box, reach) && !element.matches('html, body') && !isWanted(element);
      if (isFar || visits >= MOST_VISITS) distant.add(element);
      else if (!element.matches(UNDRAWN) && (area(box) > 0 || styleOf(element).display !== 'none')) {
        visits++;
        this.adopt(element.shadowRoot ?? documentIn(element));
        visit(element, box);
        const children = childrenOf(element).filter(isElement);
        for (let start = 0; start < children.length; start += RUN) {
          const run = children.slice(start, start + RUN);
          const isPassed = start + RUN < children.length && liesOutside(run, reach);
          for (const child of run) {
            if (isPassed && !isWanted(child)) distant.add(child);
            else queue.push(child);
          }
        }
      }
    }
    return distant;
  }

  /** The element that has this box, even if it is covered or lets the pointer through. */
  withBox(box: Rect): Element | undefined {
    const fits = (element: Element): boolean => isSameBox(boxOf(element), box);
    const stacked = stackAt(centre(box)).filter(fits);
    // Of a control and a layer that is cut to its size, the control is what was meant.
    let found = stacked.find((element) => element.matches('a, button, input, select, textarea')) ?? stacked[0];
    if (!found) this.walk((element) => fits(element) && (found = element));
    return found;
  }

  /** Masked by the user, outside the camera's view, or part of a tool that draws on the page. */
  isIgnored(element: Element): boolean {
    if (element.closest(`head, ${TOOLS}`)) return true;
    if (this.within && element.isConnected && !contains(this.within, element)) return true;
    if (this.masks.length === 0) return false;
    const { x, y, width, height } = boxOf(element);
    // A block is often far wider than its text, so it is enough that it starts in the mask.
    const start = { x: x + Math.min(width / 2, 8), y: y + height / 2 };
    return this.masks.some((mask) => distanceTo(start, mask) === 0 && height <= mask.height + 16);
  }

  private adopt(root: Root | null | undefined): void {
    if (!root || this.roots.has(root)) return;
    this.roots.add(root);
    for (const adopt of this.adopters) adopt(root);
  }
}
