import { state, type PageState } from '../../../record/page/state.js';
import { boxOf, tidy } from '../../../record/page/visible.js';
import { distractorElements, isDistractor } from './distractor.js';
import { replyShows } from './sabotage.js';
import { subject, subjectValue } from './targets.js';

/** What went on in this document since `listen`. */
interface Happenings {
  mutations: number;
  scrolled: boolean;
  /** The browser's own validation stopped a form. */
  invalid: boolean;
  /** Something marked as a problem came, even if it has gone again. */
  alarmed: boolean;
}

export interface View extends PageState {
  /** Undefined in a document that came after `listen`. */
  since?: Happenings;
  /** Messages in view that the app marks as errors. */
  refusals: string[];
  /** Anything marked as a problem, also out of view. */
  alarms: string[];
  confirms: boolean;
  asksPassword: boolean;
  value?: string;
  hasFocus: boolean;
  replyShows: boolean;
}

const TOOLTIP = '[role=tooltip],.tooltip,.uk-tooltip';
const REFUSAL =
  '.error,.errornote,.errorlist,.error-message,.error-block,.invalid-feedback,.alert-danger,.negative.message,.mw-message-box-error';
const ALARM = `${REFUSAL},[class*=error i],[class*=warning],[id*=warning],[role=alert]:not([class*=success],[class*=confirm])`;
const CONFIRMATION = '.success,.alert-success,.positive.message,.confirmation';

let since: Happenings | undefined;
let lastMutation = 0;

const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });
const isMessage = (element: Element): boolean =>
  !element.closest('a,button,pre,code') && tidy(element.textContent).length > 3 && isShown(element);

function isInView(element: Element): boolean {
  const { y, height } = boxOf(element);
  return y >= 0 && height < 250 && y + height <= innerHeight;
}

function note(records: MutationRecord[]): void {
  const own = records.filter(({ target }) => !isDistractor(target));
  if (own.length > 0) lastMutation = performance.now();
  if (!since) return;
  since.mutations += own.length;
  since.alarmed ||= own.some(({ addedNodes }) =>
    [...addedNodes].some((node) => node instanceof Element && node.matches(ALARM) && isMessage(node)),
  );
}

const observer = new MutationObserver(note);
observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
addEventListener('scroll', () => since && (since.scrolled = true), true);
addEventListener('invalid', () => since && (since.invalid = true), true);

export function listen(): void {
  observer.takeRecords();
  since = { mutations: 0, scrolled: false, invalid: false, alarmed: false };
}

/** Waits for the DOM and its transitions to come to rest, without hurrying them. */
export async function rest(quietMs: number): Promise<void> {
  const start = performance.now();
  const isMoving = (animation: Animation): boolean =>
    animation.playState === 'running' && animation.effect?.getComputedTiming().endTime !== Infinity;
  while (performance.now() - start < 1500) {
    if (performance.now() - lastMutation > quietMs && !document.getAnimations().some(isMoving)) return;
    await new Promise((resolve) => setTimeout(resolve, 80));
  }
}

/** Tooltips and distractors are no effects, so they are left out. */
function stateWithoutNoise(): PageState {
  const noise = [...distractorElements(), ...[...document.querySelectorAll<HTMLElement>(TOOLTIP)].filter(isShown)];
  const displays = noise.map(({ style }) => style.display);
  note(observer.takeRecords());
  for (const { style } of noise) style.display = 'none';
  const result = state();
  noise.forEach(({ style }, index) => (style.display = displays[index]));
  observer.takeRecords();
  return result;
}

export function view(): View {
  const messages = (selector: string): Element[] => [...document.querySelectorAll(selector)].filter(isMessage);
  const words = (element: Element): string => tidy(element.textContent).slice(0, 160);
  return {
    ...stateWithoutNoise(),
    since,
    refusals: messages(REFUSAL).filter(isInView).map(words),
    alarms: messages(ALARM).map(words),
    confirms: messages(CONFIRMATION).length > 0,
    asksPassword: [...document.querySelectorAll('[type=password]')].some(isShown),
    value: subjectValue(),
    hasFocus: subject()?.matches(':focus-within') ?? false,
    replyShows: replyShows(),
  };
}
