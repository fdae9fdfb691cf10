import { computeAccessibleName } from 'dom-accessibility-api';
import type { Control, ControlRole } from '../../core/live/signals.js';
import { distanceTo, overlaps } from '../../core/pixels/rect.js';
import { hasOwnText, textsIn, tidy } from './text.js';
import { boxOf, isOnScreen, isShown, lineage, parentOf, screen, styleOf, type Tree } from './tree.js';

const CONTROLS =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable]:not([contenteditable=false]),' +
  '[onclick], [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=treeitem],' +
  '[role=checkbox], [role=radio], [role=switch]';
const BOXES = '[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]';
const ROWS = 'tr, li, article, [role=row], [role=listitem]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, legend, caption, [role=heading]';
/** Their words belong to no row: each row has the same, or they are the user's own. */
const WIDGETS = 'button, select, textarea, [role=button], [contenteditable]';
const MOST_CONTROLS = 250;
const MOST_SIBLINGS = 200;
const FARTHEST_HEADING = 8;
const TALLEST_ITEM = 100;
const LONGEST_NAME = 120;
const SMALLEST_FACE = 4;

const hasPointer = (element: Element | null): boolean => !!element && styleOf(element).cursor === 'pointer';
/** The cursor is inherited, so the outermost element that has it is the one made clickable. */
const isClickable = (element: Element): boolean => hasPointer(element) && !hasPointer(parentOf(element));
const labelled = (element: Element): Element | null | undefined => (element as HTMLLabelElement).control;

const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])];

/** Styled boxes are often transparent inputs, which lie over their picture and take the pointer. */
function takesPointer(element: Element): boolean {
  const box = boxOf(element);
  const parent = parentOf(element);
  if (!parent || Math.min(box.width, box.height) <= SMALLEST_FACE) return false;
  return element.checkVisibility({ visibilityProperty: true }) && isShown(parent);
}

/** What the user sees of a box and presses: itself, or its label if it is hidden. Undefined if neither shows. */
export const faceOf = (toggle: Element): Element | undefined =>
  [toggle, ...labelsOf(toggle)].find((part) => takesPointer(part) && boxOf(part).x + boxOf(part).width > 0);

/** The control that a click on `element` operates. */
export function controlOf(element: Element): Element | undefined {
  const inBody = lineage(element).filter((node) => !node.matches('html, body:not([contenteditable]), iframe'));
  const found = inBody.find((node) => node.matches(CONTROLS) || labelled(node));
  return found ? (labelled(found) ?? found) : inBody.find(isClickable);
}

/** An element and its siblings of the same kind, in order. */
export function likesOf(element: Element): Element[] {
  const likes = [element];
  const { localName } = element;
  const isRow = element.matches(ROWS);
  for (const [way, add] of [
    ['previousElementSibling', 'unshift'],
    ['nextElementSibling', 'push'],
  ] as const) {
    for (let other = element[way], steps = 0; other && steps < MOST_SIBLINGS; other = other[way], steps++) {
      if (other.localName !== localName || !(isRow || other.classList[0] === element.classList[0])) continue;
      const isHeader = localName === 'tr' && !other.querySelector('td');
      if (!isHeader) likes[add](other);
    }
  }
  return likes;
}

/** The row or tile that `element` is in: one of several alike, which a script may have made clickable. */
export function itemOf(element: Element): Element | undefined {
  const isItem = (node: Element | null): node is Element =>
    !!node && boxOf(node).height <= TALLEST_ITEM && textsIn(node, 1).length > 0 && likesOf(node).length > 1;
  return [element.closest('li, tr'), element, element.parentElement].find(isItem);
}

export function roleOf(element: Element): ControlRole {
  if (element.matches(BOXES)) return 'toggle';
  if (element.matches('select')) return 'select';
  if (element.matches('input[type=file]')) return 'file';
  if (element.matches('button, [role=button], [type=submit], [type=button], [type=reset], [type=image]'))
    return 'button';
  if (element.matches('input[type=range], input[type=color]')) return 'other';
  if (element.matches('input, textarea') || (element as HTMLElement).isContentEditable) return 'field';
  return element.matches('a[href], [role=link]') ? 'link' : 'other';
}

/** Many forms set a label beside its field without tying the two. */
function looseLabelOf(field: Element, role: ControlRole): string {
  for (const node of lineage(field, 3)) {
    const sides = role === 'toggle' ? [node.nextSibling, node.nextElementSibling] : [];
    for (const beside of [...sides, node.previousSibling, node.previousElementSibling]) {
      const isControl = (beside as Element | null)?.matches?.(`${CONTROLS}, :has(${CONTROLS})`);
      if (beside && beside.nodeType !== 8 && !isControl && tidy(beside.textContent)) return tidy(beside.textContent);
    }
    if (node.parentElement?.querySelectorAll(CONTROLS).length !== 1) break;
  }
  return '';
}

/** In a grid of boxes or fields, the column's header names each one. */
function columnOf(element: Element): string {
  const cell = element.closest('td');
  const headers = cell?.closest('table')?.rows[0];
  const header = headers?.cells.length === cell?.parentElement?.children.length && headers?.cells[cell!.cellIndex];
  return header && header.matches('th') ? tidy(header.textContent) : '';
}

function namesOf(element: Element, role: ControlRole): Pick<Control, 'name' | 'caption'> {
  const isEntry = role === 'field' || role === 'select';
  const isTied = labelsOf(element).length > 0 || element.matches('[aria-label], [aria-labelledby]');
  const nameOf = (hidden: boolean): string =>
    tidy(computeAccessibleName(element, { hidden, computedStyleSupportsPseudoElements: false }));
  // A label names its control to the agent even if one of the two is hidden.
  const accessible = nameOf(false) || (isTied ? nameOf(true) : '');
  const written = isEntry ? tidy(element.getAttribute('placeholder')) : textsIn(element, 3).join(' ');
  const isUnlabelled = (isEntry || (role === 'toggle' && !written)) && !isTied;
  const loose = isUnlabelled ? columnOf(element) || looseLabelOf(element, role) : '';
  // A glyph or a single letter says less than its tooltip.
  const tooltip = /\p{L}.*\p{L}/u.test(accessible) ? '' : tidy(element.getAttribute('title'));
  const [name = '', caption = ''] = new Set([loose, tooltip, accessible, written].filter(Boolean));
  return { name: name.slice(0, LONGEST_NAME), caption: caption.slice(0, LONGEST_NAME) };
}

function headingOf(part: Element): string {
  const opening = (parent: Element | null): Element[] =>
    [0, 1, 2, 3, 4, 5].flatMap((place) => parent?.children[place] ?? []);
  const heading = [...opening(part), ...opening(part.firstElementChild)].find((child) => child.matches(HEADINGS));
  return tidy(part.getAttribute('aria-label') ?? heading?.textContent).slice(0, LONGEST_NAME);
}

/** Many pages set headings and their sections side by side, with nothing round each section. */
function headingBefore(part: Element): string {
  let before = part.previousElementSibling;
  for (let steps = 0; before && !before.matches(HEADINGS); steps++) {
    before = steps < FARTHEST_HEADING ? before.previousElementSibling : null;
  }
  return tidy(before?.textContent).slice(0, LONGEST_NAME);
}

/** Describes controls, each once: a row that an action removes can no longer be read afterwards. */
export class Controls {
  private readonly described = new Map<Element, Control>();
  private readonly headings = new Map<Element, string>();

  constructor(private readonly tree: Tree) {}

  describe(element: Element): Control {
    if (this.described.has(element)) return this.described.get(element)!;
    const role = roleOf(element);
    const names = namesOf(element, role);
    const control = {
      id: this.described.size,
      role,
      ...names,
      ...this.rowOf(element, names.name),
      group: headingBefore(element) || this.groupOf(parentOf(element) ?? element),
      box: boxOf((role === 'toggle' && faceOf(element)) || element),
      isDisabled: element.matches(':disabled') || !!element.closest('[aria-disabled=true]'),
    };
    this.described.set(element, control);
    return control;
  }

  /** On a crowded screen, those nearest to `anchor`. */
  onScreen(anchor: Element | undefined): Control[] {
    const found = new Set<Element>();
    const shown = screen();
    this.tree.walk((element, box) => {
      if (!overlaps(box, shown) || !(element.matches(CONTROLS) || labelled(element) || isClickable(element))) return;
      const isSeen = isOnScreen(element) || (element.matches(BOXES) && takesPointer(element));
      if (isSeen && !this.tree.isIgnored(element)) found.add(labelled(element) ?? element);
    });
    const from = anchor && found.size > MOST_CONTROLS ? boxOf(anchor) : undefined;
    return [...found]
      .map((element) => ({ element, distance: from ? distanceTo(from, boxOf(element)) : 0 }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_CONTROLS)
      .map(({ element }) => this.describe(element));
  }

  groupOf(element: Element): string {
    for (const part of lineage(element, 8)) {
      if (!this.headings.has(part)) this.headings.set(part, headingOf(part) || headingBefore(part));
      if (this.headings.get(part)) return this.headings.get(part)!;
    }
    return '';
  }

  /** The nearest ancestor that has other words, and is a row by its markup or by having siblings like it. */
  private rowOf(control: Element, name: string): Pick<Control, 'row' | 'rank' | 'among'> {
    const [own] = textsIn(control, 1);
    const holdsTwin = (other: Element): boolean =>
      [...(other.shadowRoot ?? other).querySelectorAll(control.localName)]
        .slice(0, 12)
        .some((twin) => (hasOwnText(twin) || !own ? tidy(twin.textContent) === tidy(control.textContent) : true));
    let ranked = { rank: 0, among: 0 };
    for (const node of lineage(control, 8)) {
      if (node.matches('body') || boxOf(node).height > window.innerHeight) break;
      const likes = likesOf(node);
      const place = likes.indexOf(node);
      const isRow = node.matches(ROWS) || [likes[place - 1], likes[place + 1]].some((like) => like && holdsTwin(like));
      if (!isRow || node.matches('td')) continue;
      const texts = textsIn(node, 6, (part) => part === control || part.matches(WIDGETS));
      const row = texts.filter((text) => !name.includes(text));
      if (row.length > 0 || ranked.among === 0) ranked = { rank: place + 1, among: likes.length };
      if (row.length > 0) return { row: row.map((text) => text.slice(0, LONGEST_NAME)), ...ranked };
      if (node.matches(ROWS)) break;
    }
    return { row: [], ...ranked };
  }
}
