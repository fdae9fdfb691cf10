import type { Pane } from '../../core/live/signals.js';
import type { Controls } from './controls.js';
import { tidy } from './text.js';
import { contains, isOnScreen, styleOf, type Tree } from './tree.js';

const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog]';
const HEADING = 'h1, h2, h3, h4, legend, caption';

const offsetOf = (element: Element): string => `${element.scrollLeft} ${element.scrollTop}`;
const scrolls = (element: Element): boolean =>
  (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1) &&
  (/auto|scroll/.test(styleOf(element).overflow) || element === element.ownerDocument.scrollingElement);

function namesOf(element: Element): Pick<Pane, 'name' | 'caption'> {
  const dialog = element.closest(DIALOG);
  const names = [element, ...(dialog ? [dialog] : [])].flatMap((named) => [
    named.getAttribute('aria-label'),
    // A heading that opens it is its own. One deeper inside may be an item's.
    [named.firstElementChild, named.previousElementSibling].find((near) => near?.matches(HEADING))?.textContent,
    named.querySelector(HEADING)?.textContent,
  ]);
  // Agents name a pane by its kind as often as by its heading.
  const kind = dialog ? 'dialog' : element.closest('aside, nav') ? 'sidebar' : '';
  return { name: names.map(tidy).find(Boolean) ?? kind, caption: kind };
}

/** Notes where everything scrollable stands; the function returned tells what has moved. */
export function trackPanes(tree: Tree, controls: Controls): () => Pane[] {
  const page = document.scrollingElement ?? document.documentElement;
  const modal = tree.all('dialog:modal, [aria-modal=true]').findLast(isOnScreen);
  const found = [page];
  // A dialog that cannot scroll may still be what the agent meant to scroll.
  tree.walk((element) => {
    if (element !== page && (scrolls(element) || element.matches(DIALOG)) && isOnScreen(element)) found.push(element);
  });
  const watched = found.slice(0, 30).map((element) => {
    const isPage = element === page || element === document.body;
    const isNearModal = !modal || contains(modal, element) || (!isPage && contains(element, modal));
    const names = isPage ? { name: 'page', caption: '' } : namesOf(element);
    const pane = { ...controls.describe(element), ...names, role: 'pane' as const, row: [], group: '', isPage };
    return { element, offset: offsetOf(element), pane: { ...pane, isBehindDialog: !isNearModal } };
  });
  return () => watched.map(({ element, offset, pane }) => ({ ...pane, hasMoved: offsetOf(element) !== offset }));
}
