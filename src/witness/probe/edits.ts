import { isElement, isOnScreen, isText, lineage } from './tree.js';

const STYLE_ONLY = /hover|focus|ripple|waves|touched|pristine/i;
/** Names that a page may make up afresh each time that it draws. */
const IDENTIFIERS = /^(id|for|aria-(controls|describedby|labelledby))$/;
const MOST_FOLLOWED = 20;
/** A list that has changed more often is not traced back, and counts as changed. */
const MOST_UNDONE = 1000;

/** What the action did to one element. */
interface Edit {
  /** The old values. */
  attributes: Map<string, string | null>;
  texts: Map<Node, string | null>;
  added: Set<Node>;
  /** The nodes whose children came or went: the element, or its shadow root. */
  parents: Set<Node>;
}

function meaningOf(name: string, value: string | null): string | null {
  if (STYLE_ONLY.test(name)) return null;
  if (name === 'style') return value || null;
  if (name !== 'class') return value;
  return (value ?? '')
    .split(/\s+/)
    .filter((token) => token && !STYLE_ONLY.test(token))
    .sort()
    .join(' ');
}

function isContent(node: Node): boolean {
  if (isText(node)) return /\S/.test(node.data);
  return isElement(node) && !node.matches('script, link');
}

const isTracker = (node: Node): boolean => isElement(node) && node.matches('img, iframe') && !isOnScreen(node);

/** The action's changes to the DOM, kept so that one which was undone again counts for nothing. */
export class Edits {
  readonly byElement = new Map<Element, Edit>();
  /** The edited elements, all that hold one, and what the action added in small numbers. */
  readonly leading = new Set<Node>();
  private readonly moves = new Map<Node, MutationRecord[]>();

  /** False if only hover and focus styles changed. */
  note(element: Element, record: MutationRecord): boolean {
    const { attributeName: name, oldValue, target, type } = record;
    if (name && meaningOf(name, oldValue) === meaningOf(name, element.getAttribute(name))) return false;
    const edit = this.byElement.get(element) ?? this.begin(element);
    if (name && !edit.attributes.has(name)) edit.attributes.set(name, oldValue);
    if (type === 'characterData' && !edit.texts.has(target)) edit.texts.set(target, oldValue);
    if (type !== 'childList') return true;
    edit.parents.add(target);
    const moves = this.moves.get(target) ?? [];
    if (moves.length <= MOST_UNDONE) moves.push(record);
    this.moves.set(target, moves);
    for (const node of record.removedNodes) edit.added.delete(node);
    for (const node of record.addedNodes) edit.added.add(node);
    // A message may be put anywhere. A flood of nodes is content, which is read only near the screen.
    if (edit.added.size <= MOST_FOLLOWED) for (const node of record.addedNodes) this.leading.add(node);
    return true;
  }

  /** Whether an edited element differs from how it was. Children that were drawn afresh and alike are no change. */
  hasChanged(element: Element): boolean {
    const { attributes, texts, added, parents } = this.byElement.get(element)!;
    return (
      [...attributes].some(([name, old]) => meaningOf(name, old) !== meaningOf(name, element.getAttribute(name))) ||
      [...texts].some(([node, old]) => node.textContent !== old) ||
      [...parents].some((parent) => !this.hasLikeChildren(parent, parent, added))
    );
  }

  private begin(element: Element): Edit {
    const edit: Edit = { attributes: new Map(), texts: new Map(), added: new Set(), parents: new Set() };
    for (const node of lineage(element)) this.leading.add(node);
    this.byElement.set(element, edit);
    return edit;
  }

  /** Compares `old` as it was before the action with `now` as it is. */
  private hasLikeChildren(old: Node, now: Node, added?: ReadonlySet<Node>): boolean {
    const moves = this.moves.get(old) ?? [];
    if (moves.length > MOST_UNDONE) return false;
    let children: Node[] = [...old.childNodes];
    for (const { addedNodes, removedNodes, previousSibling } of moves.toReversed()) {
      const brought = new Set<Node>(addedNodes);
      children = children.filter((child) => !brought.has(child));
      const place = previousSibling ? children.indexOf(previousSibling) + 1 : 0;
      children = children.slice(0, place).concat([...removedNodes], children.slice(place));
    }
    const before = children.filter(isContent);
    const kept = new Set(before);
    const after = [...now.childNodes].filter(
      (child) => isContent(child) && !(added?.has(child) && !kept.has(child) && isTracker(child)),
    );
    const texts = this.byElement.get(old as Element)?.texts;
    const isAlike = (child: Node, place: number): boolean =>
      isElement(child)
        ? child === after[place] || this.isLikeElement(child, after[place])
        : isText(after[place]) && (texts?.get(child) ?? child.textContent) === after[place].textContent;
    return before.length === after.length && before.every(isAlike);
  }

  private isLikeElement(old: Element, now: Node): boolean {
    if (!isElement(now) || old.localName !== now.localName) return false;
    if (!this.leading.has(old) && old.isEqualNode(now)) return true;
    const edited = this.byElement.get(old)?.attributes ?? new Map<string, string | null>();
    const isAlike = (name: string): boolean =>
      IDENTIFIERS.test(name) ||
      meaningOf(name, edited.has(name) ? edited.get(name)! : old.getAttribute(name)) ===
        meaningOf(name, now.getAttribute(name));
    const names = [...edited.keys(), ...old.getAttributeNames(), ...now.getAttributeNames()];
    return names.every(isAlike) && this.hasLikeChildren(old, now);
  }
}
