import type { Rect } from '../../core/types.js';
import type { Control, Role } from './report.js';

export interface Elements {
  /** The document and every open shadow root. */
  roots: (Document | ShadowRoot)[];
  all(selector: string): Element[];
  rectOf(element: Element): Rect;
  isShown(element: Element): boolean;
  isOnScreen(element: Element): boolean;
  /** Masked by the user, outside the camera's view, or part of a tool that draws on the page. */
  isIgnored(element: Element): boolean;
  parentOf(element: Element): Element | null;
  contains(outer: Element, inner: Element): boolean;
  /** Everything at a point, topmost first. */
  at(x: number, y: number): Element[];
  focused(): Element | undefined;
  /** The control that a click on `element` operates. */
  controlOf(element: Element): Element | undefined;
  controls(): Element[];
  /** The row or tile that `element` is in: one of several alike, which a script may have made clickable. */
  itemOf(element: Element): Element | undefined;
  /** Its siblings of the same kind. */
  peersOf(element: Element): Element[];
  roleOf(element: Element): Role;
  describe(element: Element): Control;
}

/** Questions about the DOM that look through open shadow roots. Runs in the page: see `source.ts`. */
export function createElements(masks: readonly Rect[], within: Element | undefined): Elements {
  // Tools that draw on the page: this package, its DOM camera and page-agent.
  const ignore =
    'viscritic-overlay, viscritic-speck, [data-snapdom-sandbox], [data-snapdom-internal], [data-snapdom-asset],' +
    '[data-page-agent-ignore], #playwright-highlight-container';
  const CONTROLS =
    'a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable]:not([contenteditable=false]),' +
    '[onclick], [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=treeitem],' +
    '[role=checkbox], [role=radio], [role=switch]';
  const ids = new Map<Element, number>();
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot && !element.matches(ignore)) roots.push(element.shadowRoot);
    }
  }

  const all = (selector: string): Element[] => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const parentOf = (element: Element): Element | null =>
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const pointsAt = (element: Element | null): boolean => !!element && getComputedStyle(element).cursor === 'pointer';

  function rectOf(element: Element): Rect {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  }

  function isOnScreen(element: Element): boolean {
    const { x, y, width, height } = rectOf(element);
    const isInside = x < innerWidth && y < innerHeight && x + width > 0 && y + height > 0;
    return isInside && width > 1 && height > 1 && isShown(element);
  }

  function isIgnored(element: Element): boolean {
    if (element.closest(`head, ${ignore}`)) return true;
    if (within && element.isConnected && !contains(within, element)) return true;
    if (masks.length === 0) return false;
    const { x, y, width, height } = rectOf(element);
    // A block is often far wider than its text, so it is enough that it starts in the mask.
    const start = { x: x + Math.min(width / 2, 8), y: y + height / 2 };
    return masks.some(
      (mask) =>
        start.x >= mask.x &&
        start.x <= mask.x + mask.width &&
        start.y >= mask.y &&
        start.y <= mask.y + mask.height &&
        height <= mask.height + 16,
    );
  }

  function contains(outer: Element, inner: Element): boolean {
    for (let node: Element | null = inner; node; node = parentOf(node)) if (node === outer) return true;
    return false;
  }

  function at(x: number, y: number): Element[] {
    const stack = document.elementsFromPoint(x, y).filter((element) => !element.closest(ignore));
    for (let inner = stack[0]?.shadowRoot?.elementFromPoint(x, y); inner && !stack.includes(inner);) {
      stack.unshift(inner);
      inner = inner.shadowRoot?.elementFromPoint(x, y);
    }
    return stack;
  }

  function focused(): Element | undefined {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element && element !== document.body ? element : undefined;
  }

  function controlOf(element: Element): Element | undefined {
    let pointing: Element | undefined;
    for (let node: Element | null = element; node && node !== document.body; node = parentOf(node)) {
      if (node.matches(CONTROLS)) return node;
      if (node instanceof HTMLLabelElement && node.control) return node.control;
      // The cursor is inherited, so the outermost element that has it is the one made clickable.
      if (!pointing && pointsAt(node) && !pointsAt(parentOf(node))) pointing = node;
    }
    return pointing;
  }

  function peersOf(element: Element): Element[] {
    const isAlike = (other: Element): boolean => other !== element && other.localName === element.localName;
    return [...(element.parentElement?.children ?? [])].filter((other) => isAlike(other) && isOnScreen(other));
  }

  function itemOf(element: Element): Element | undefined {
    const TALLEST_ITEM = 100;
    const isItem = (node: Element | null): boolean =>
      !!node?.textContent?.trim() && rectOf(node).height <= TALLEST_ITEM && peersOf(node).length > 0;
    return [element.closest('li, tr'), element, element.parentElement].find(isItem) ?? undefined;
  }

  function roleOf(element: Element): Role {
    if (element.matches('[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]')) return 'toggle';
    if (element.matches('select')) return 'select';
    if (element.matches('input[type=file]')) return 'file';
    if (element.matches('button, [role=button], [type=submit], [type=button], [type=reset], [type=image]'))
      return 'button';
    if (element.matches('input[type=range], input[type=color]')) return 'other';
    if (element.matches('input, textarea') || (element as HTMLElement).isContentEditable) return 'field';
    return element.matches('a[href], [role=link]') ? 'link' : 'other';
  }

  function namesOf(element: Element, role: Role): string[] {
    const root = element.getRootNode() as Document | ShadowRoot;
    const labelledBy = (element.getAttribute('aria-labelledby') ?? '').split(' ').filter(Boolean);
    const labels: Element[] = [...((element as HTMLInputElement).labels ?? [])];
    // Many forms put a label before its field without tying the two.
    const loose = element.previousElementSibling;
    if (role === 'field' && loose instanceof HTMLLabelElement && !loose.control) labels.push(loose);
    const hasOwnText = role !== 'field' && role !== 'select';
    // A label that wraps a list or a text area would otherwise be named after their contents too.
    const labelText = (label: Element): string =>
      [...label.childNodes].map((node) => (node.contains(element) ? '' : node.textContent)).join(' ');
    const names = [
      element.getAttribute('aria-label'),
      element.isConnected ? labelledBy.map((id) => root.getElementById(id)?.textContent).join(' ') : '',
      ...labels.map(labelText),
      hasOwnText ? ((element as HTMLElement).innerText ?? element.textContent) : '',
      role === 'button' && element instanceof HTMLInputElement ? element.value : '',
      element.getAttribute('placeholder'),
      element.getAttribute('title'),
      element.getAttribute('alt') ?? element.querySelector('img')?.alt,
    ];
    return names.map((name) => name?.trim().slice(0, 300) ?? '').filter(Boolean);
  }

  function describe(element: Element): Control {
    if (!ids.has(element)) ids.set(element, ids.size);
    const role = roleOf(element);
    return { id: ids.get(element) ?? 0, role, names: namesOf(element, role), rect: rectOf(element) };
  }

  const controls = (): Element[] => all(CONTROLS).filter((control) => isOnScreen(control) && !control.closest(ignore));
  return {
    roots,
    all,
    rectOf,
    isShown,
    isOnScreen,
    isIgnored,
    parentOf,
    contains,
    at,
    focused,
    controlOf,
    controls,
    itemOf,
    peersOf,
    roleOf,
    describe,
  };
}
