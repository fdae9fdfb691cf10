import type { Rect } from '../../../src/core/types.js';
import { ownText, shownElements, tidy } from './visible.js';

/** What the DOM says is on screen, leaving out hover and focus styles. Labels come from comparing two of these. */
export interface PageState {
  url: string;
  /** Words, values, pictures and switches, each under a key that changes when it does or when it moves. */
  items: Record<string, Rect>;
  /** All other class names: when only these change, the effect is in doubt. */
  classes: string;
  errors: string[];
  loading: number;
  focusedField: string;
}

const ARIA = ['aria-checked', 'aria-selected', 'aria-pressed', 'aria-sort', 'aria-current'];
const STATE_CLASS = /(?:^|[\s_-])(active|selected|checked|current|on|done|completed)(?=$|\s)/g;
const ERROR = '[class*=error i],[class*=invalid],[class*=alert-danger],.text-danger,.negative,[class*=warning]';
const LOADING = '[class*=spinner],[class*=skeleton],[class*=loading],[class*=loader],[aria-busy=true]';

function contentOf(element: HTMLElement): string {
  if (element instanceof HTMLIFrameElement) return `frame ${element.contentDocument?.body?.innerHTML.length}`;
  if (element instanceof HTMLImageElement) return element.src.slice(-80);
  if (element.matches('input,select,textarea')) {
    const { value, checked } = element as HTMLInputElement;
    return `value ${value.slice(-80)} ${checked}`;
  }
  if (element.matches('svg,i')) return `icon ${element.getAttribute('class')} ${element.innerHTML.length}`;
  const control = element instanceof HTMLLabelElement ? (element.control as HTMLInputElement | null) : null;
  const text = ownText(element);
  return [
    text.slice(0, 60) + text.slice(60).slice(-40),
    control?.checked ? 'ticked' : '',
    element.getAttribute('aria-valuenow'),
    ...ARIA.map((name) => element.getAttribute(name)?.replace('false', '')),
    ...(element.getAttribute('class')?.match(STATE_CLASS) ?? []),
  ].join('');
}

export function state(): PageState {
  const result: PageState = { url: location.href, items: {}, classes: '', errors: [], loading: 0, focusedField: '' };
  for (const { element, box } of shownElements()) {
    const content = contentOf(element);
    if (content) result.items[`${content}@${box.x >> 1},${box.y >> 1}`] = box;
    result.classes +=
      element
        .getAttribute('class')
        ?.replace(/\S*(hover|focus|ripple)\S*/gi, '')
        .replaceAll(' ', '') ?? '';
    if (element.matches(ERROR) && box.height < 200 && !element.closest('a,button,pre')) {
      result.errors.push(tidy(element.innerText).slice(0, 80));
    }
    if (element.matches(LOADING)) result.loading++;
    if (element.matches(':focus:read-write')) result.focusedField = `${box.x},${box.y}`;
    if (element.matches(':focus:user-invalid')) result.errors.push('the browser refused the form');
  }
  result.errors = result.errors.filter((text) => text.length > 5);
  return result;
}

/** Resolves when the DOM has been still for a moment, with animations run to their end. */
export async function settle(quietMs: number): Promise<void> {
  const start = performance.now();
  let last = start;
  const observer = new MutationObserver(() => (last = performance.now()));
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  while (performance.now() - last < quietMs && performance.now() - start < 1200) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.pause();
      else animation.finish();
    }
  }
  observer.disconnect();
}
