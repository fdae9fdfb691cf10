import { childrenOf, isElement, isShown, isText, styleOf } from './tree.js';

const LONGEST_TEXT = 400;
const MOST_NODES = 150;

/** Cuts first, since a text may have a million letters. */
export function tidy(text: string | null | undefined): string {
  return (text ?? '')
    .slice(0, 10 * LONGEST_TEXT)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LONGEST_TEXT);
}

export const hasOwnText = (element: Element): boolean =>
  childrenOf(element).some((node) => isText(node) && /\S/.test(node.data));

/** An element's own text, with that of the inline elements in it, which are added to `joined`. */
export function sentenceOf(element: Element, joined: Set<Element>): string {
  let text = '';
  for (const node of childrenOf(element)) {
    if (text.length > 10 * LONGEST_TEXT) break;
    if (isText(node)) text += node.data;
    else if (isElement(node) && styleOf(node).display === 'inline' && !node.matches('svg') && isShown(node)) {
      joined.add(node);
      text += node.matches('br') ? ' ' : sentenceOf(node, joined);
    } else text += ' ';
  }
  return text;
}

/** The first few sentences that show in an element, leaving out the parts that `isLeftOut` names. */
export function textsIn(element: Element, most: number, isLeftOut?: (part: Element) => boolean): string[] {
  const texts: string[] = [];
  const joined = new Set<Element>();
  let visits = 0;
  const visit = (part: Element): void => {
    if (isLeftOut?.(part) || !isShown(part)) return;
    if (!joined.has(part) && hasOwnText(part)) texts.push(tidy(sentenceOf(part, joined)));
    for (const child of childrenOf(part)) {
      if (texts.length >= most || ++visits > MOST_NODES) return;
      if (isElement(child)) visit(child);
    }
  };
  visit(element);
  return texts;
}
