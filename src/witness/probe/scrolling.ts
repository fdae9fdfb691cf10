import type { Elements } from './elements.js';
import type { Scroller } from './report.js';

/** Notes where everything scrollable stands; the function returned tells what has moved. Runs in the page. */
export function trackScrolling(elements: Elements): () => Scroller[] {
  const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog]';
  const page = document.scrollingElement ?? document.documentElement;
  const offsetOf = (element: Element): string => `${element.scrollLeft} ${element.scrollTop}`;
  const scrolls = (element: Element): boolean =>
    (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1) &&
    /auto|scroll/.test(getComputedStyle(element).overflow) &&
    elements.isOnScreen(element);
  const modal = elements.all('dialog:modal, [aria-modal=true]').findLast((dialog) => elements.isOnScreen(dialog));

  function namesOf(element: Element): string[] {
    const dialog = element.closest(DIALOG);
    const names = [element, ...(dialog ? [dialog] : [])].flatMap((named) => [
      named.getAttribute('aria-label'),
      named.querySelector('h1, h2, h3, h4, legend, caption')?.textContent,
      named.previousElementSibling?.matches('h1, h2, h3, h4') ? named.previousElementSibling.textContent : '',
      named.id,
    ]);
    const kinds = [dialog && 'dialog modal popup', element.closest('aside, nav') && 'sidebar'];
    return [...names, ...kinds].flatMap((name) => (name ? [name.trim().slice(0, 300)] : []));
  }

  // A dialog that cannot scroll may still be what the agent meant to scroll.
  const isDialog = (element: Element): boolean => element.matches(DIALOG) && elements.isOnScreen(element);
  const inner = elements.all('*').filter((element) => element !== page && (scrolls(element) || isDialog(element)));
  const watched = [page, ...inner].map((element) => {
    const { width, height } = elements.rectOf(element);
    const isPage = element === page || element === document.body;
    const isNearModal = !modal || elements.contains(modal, element) || (!isPage && elements.contains(element, modal));
    return {
      element,
      offset: offsetOf(element),
      facts: {
        names: isPage ? [] : namesOf(element),
        isPage,
        size: (width * height) / (innerWidth * innerHeight),
        isBehindDialog: !isNearModal,
      },
    };
  });
  return () => watched.map(({ element, offset, facts }) => ({ ...facts, moved: offsetOf(element) !== offset }));
}
