import type { Rect } from '../../../src/core/types.js';

export interface Shown {
  element: HTMLElement;
  box: Rect;
}

export function boxOf(measured: Element | Range): Rect {
  const { x, y, width, height } = measured.getBoundingClientRect();
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

export const tidy = (text: string | null | undefined): string => (text ?? '').replace(/\s+/g, ' ').trim();

export function ownText(element: Element): string {
  return tidy([...element.childNodes].map((node) => (node instanceof Text ? node.data : '')).join(' '));
}

/** Every element drawn in the viewport, open shadow trees included. */
export function shownElements(root: ParentNode = document.body, found: Shown[] = []): Shown[] {
  for (const element of root.children as HTMLCollectionOf<HTMLElement>) {
    const box = boxOf(element);
    const sized = box.width > 1 && box.height > 1;
    const outside = box.x >= innerWidth || box.y >= innerHeight || box.x + box.width <= 0 || box.y + box.height <= 0;
    // Large containers may hold fixed children, which show although their parent has scrolled away.
    if (sized && outside && box.height < innerHeight / 2) continue;
    if (!sized && getComputedStyle(element).display === 'none') continue;
    if (sized && !outside && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) {
      found.push({ element, box });
    }
    if (element.shadowRoot) shownElements(element.shadowRoot, found);
    if (!(element instanceof SVGElement)) shownElements(element, found);
  }
  return found;
}

export function isOnTop({ element, box }: Shown): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  const top = root.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return top !== null && (element.contains(top) || (root instanceof ShadowRoot && root.host.contains(top)));
}
