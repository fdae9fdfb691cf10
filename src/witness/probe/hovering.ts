import { area, intersect } from '../../core/pixels/rect.js';
import type { Rect } from '../../core/types.js';
import type { Mutations } from './mutations.js';
import { boxOf, isOnScreen, isShown, lineage, parentOf, styleOf, type Tree } from './tree.js';

/** A taller element, as a share of the viewport, is a part of the page and not something that is pointed at. */
const TALLEST_HOVERED = 0.6;
const SHOWING = ['display', 'visibility', 'opacity'];
const LEVELS = 4;

export interface Hovering {
  /** What shows because of where the pointer is. */
  shown: Element[];
  /** The pointer was there, and that showed, before the action. */
  wasThere: boolean;
}

const isPointedAt = (element: Element | null): boolean =>
  !!element?.matches(':hover:not(html, body)') && boxOf(element).height <= TALLEST_HOVERED * window.innerHeight;
/** A style sheet reaches what lies in a hovered element, and what follows it. */
const isByPointer = (element: Element): boolean =>
  lineage(element).some((node) => isPointedAt(node) || isPointedAt(node.previousElementSibling));

/** 1 for each element that is drawn, and 2 if no parent cuts it away, as one does a caption that is yet to slide in. */
function exposureOf(tree: Tree): { levels: Map<Element, number>; distant: Set<Element> } {
  const levels = new Map<Element, number>();
  const windows = new Map<Element | null, Rect | undefined>();
  const distant = tree.walk((element) => {
    const [box, outer] = [boxOf(element), windows.get(parentOf(element))];
    const left = outer ? intersect(box, outer) : box;
    const cuts = /^(hidden|clip)$/.test(styleOf(element).overflow) && !element.matches('html, body');
    windows.set(element, cuts ? left : outer);
    if (area(box) > 1 && isShown(element)) levels.set(element, left.width > 1 && left.height > 1 ? 2 : 1);
  });
  return { levels, distant };
}

/** The words that a style sheet draws beside an element, as many tooltips are. */
function drawnWordsOf(element: Element): string[] {
  return ['::before', '::after']
    .map((part) => window.getComputedStyle(element, part))
    .filter(({ display, visibility, opacity }) => display !== 'none' && visibility === 'visible' && opacity !== '0')
    .map(({ content }) => content)
    .filter((content) => !['none', 'normal', '""'].includes(content));
}

function rulesIn(holder: CSSStyleSheet | CSSRule): CSSRule[] {
  try {
    return [...((holder as CSSStyleSheet).cssRules ?? [])].flatMap((rule) => [rule, ...rulesIn(rule)]);
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}

/** What a `:hover` rule holds in view now. */
function heldInView(pointed: Element): Element[] {
  const root = pointed.getRootNode() as Document | ShadowRoot;
  const rules = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(rulesIn) as Partial<CSSStyleRule>[];
  return rules
    .filter(
      ({ selectorText, style }) =>
        selectorText?.includes(':hover') && SHOWING.some((name) => style?.getPropertyValue(name)),
    )
    .flatMap(({ selectorText }) => [...root.querySelectorAll(selectorText!)])
    .filter((element) => !element.matches(':hover') && isOnScreen(element) && isByPointer(element));
}

/** Notes what is drawn. The function returned tells what a hover has brought into view, which no mutation need show. */
export function trackHover(tree: Tree, mutations: Mutations, pointed: Element | undefined): () => Hovering {
  const before = exposureOf(tree);
  const words = new Map((pointed ? lineage(pointed, LEVELS) : []).map((node) => [node, drawnWordsOf(node)]));
  const held = pointed?.matches(':hover') ? heldInView(pointed) : [];
  const isNew = ([element, level]: [Element, number]): boolean =>
    level > (before.levels.get(element) ?? 0) &&
    isOnScreen(element) &&
    isByPointer(element) &&
    !lineage(element).some((node) => before.distant.has(node)) &&
    !mutations.isAmbient(element) &&
    !tree.isIgnored(element);
  return () => {
    const worded = [...words].filter(([node, old]) => drawnWordsOf(node).some((text) => !old.includes(text)));
    const shown = [...[...exposureOf(tree).levels].filter(isNew), ...worded].map(([element]) => element);
    return shown.length > 0 ? { shown, wasThere: false } : { shown: held.filter(isOnScreen), wasThere: true };
  };
}
