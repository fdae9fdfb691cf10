import type { Elements } from './elements.js';
import type { Mutations } from './mutations.js';
import type { Message, Report } from './report.js';

export interface Messages {
  /** Returns the texts that already look like errors. With `countAll`, what is loading already counts as new. */
  begin(options: { isNewDocument: boolean; countAll: boolean }): string[];
  /** Looks now, so that a message is kept even if it is gone by the next report. */
  sample(): void;
  /** All that was visible at the last look, but for what moves by itself. */
  text(): string;
  report(): Pick<Report, 'messages' | 'newTextLength' | 'loading'>;
}

/** Collects the text and the loading indicators that appear. Runs in the page: see `source.ts`. */
export function trackMessages(elements: Elements, mutations: Mutations): Messages {
  const MOST_NODES = 20_000;
  const MOST_MESSAGES = 60;
  const ALERT = '[role=alert], [aria-live=assertive]';
  const ERROR_CLASS = '[class*=error i], [class*=invalid i], [id*=error i], .alert-danger';
  const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
  const LOADING_NAME = /spin|load|skeleton|shimmer|placeholder|progress|busy|wait|throb/i;
  const LOADING_TEXT =
    /^((loading|please wait)\W*|(loading|saving|sending|processing|searching|submitting|fetching|uploading|working|please wait)\b.{0,40}(…|\.\.\.))$/i;

  let before = new Set<string>();
  let indicatorsBefore = new Set<Element>();
  let texts = new Map<string, Element>();
  let newTextLength = 0;
  let loadingText: string | undefined;
  let countsStandingText = false;
  const seen = new Map<string, Message>();

  function visibleTexts(): Map<string, Element> {
    const found = new Map<string, Element>();
    let count = 0;
    for (const root of elements.roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node && count < MOST_NODES; node = walker.nextNode()) {
        const text = node.nodeValue?.trim();
        const element = node.parentElement;
        if (!text || !element) continue;
        count++;
        if (elements.isShown(element) && !element.isContentEditable) found.set(text, element);
      }
    }
    return found;
  }

  /** A message's styling sits on it or on a close wrapper; a class on the whole form says nothing about it. */
  function wrappersOf(element: Element): Element[] {
    const wrappers = [element];
    for (let up = elements.parentOf(element); up && wrappers.length < 4; up = elements.parentOf(up)) {
      if (up === document.body || elements.rectOf(up).height > 200) break;
      wrappers.push(up);
    }
    return wrappers;
  }

  function isRed(colour: string): boolean {
    const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    return colour.startsWith('rgb') && alpha > 0.5 && red - Math.max(green, blue) > 60 && green - blue < 50;
  }

  function describe(text: string, element: Element): Message {
    const wrappers = wrappersOf(element);
    return {
      text,
      isGone: false,
      isAlert: wrappers.some((wrapper) => wrapper.matches(ALERT)),
      hasErrorClass: wrappers.some((wrapper) => wrapper.matches(ERROR_CLASS)),
      isRed:
        isRed(getComputedStyle(element).color) ||
        wrappers.some((wrapper) => isRed(getComputedStyle(wrapper).backgroundColor)),
      isInControl: !!element.closest('a[href], button, option, label:not([class*=error]), pre, code, [role=option]'),
      isOnScreen: elements.isOnScreen(element),
    };
  }

  function indicators(): Element[] {
    const animated = elements.roots
      .flatMap((root) => root.getAnimations())
      .flatMap((animation) => {
        const effect = animation.effect as KeyframeEffect | null;
        if (!effect?.target || animation.playState !== 'running' || effect.getTiming().iterations !== Infinity)
          return [];
        const { target } = effect;
        const names = [target, target.parentElement].map((named) => `${named?.id} ${named?.getAttribute('class')}`);
        const turns = effect.getKeyframes().some((frame) => frame.rotate || /rotate/.test(String(frame.transform)));
        const isSpinner = turns && elements.rectOf(target).width <= 200;
        return isSpinner || LOADING_NAME.test(`${names.join()} ${(animation as CSSAnimation).animationName}`)
          ? [target]
          : [];
      });
    return [...elements.all(BUSY), ...animated].filter(
      (found) => elements.isOnScreen(found) && !elements.isIgnored(found),
    );
  }

  function sample(): void {
    texts = visibleTexts();
    newTextLength = 0;
    loadingText = undefined;
    for (const message of seen.values()) message.isGone = !texts.has(message.text);
    for (const [text, element] of texts) {
      const isNew = !before.has(text);
      const saysLoading = LOADING_TEXT.test(text) && (isNew || countsStandingText);
      if ((!isNew && !saysLoading) || elements.isIgnored(element) || mutations.isAmbient(element)) continue;
      if (saysLoading && elements.isOnScreen(element) && !element.closest('a[href], option, pre, code'))
        loadingText = text;
      if (!isNew) continue;
      newTextLength += text.length;
      const isWorthKeeping = seen.size < MOST_MESSAGES || element.closest(`${ALERT}, ${ERROR_CLASS}`);
      if (text.length <= 300 && isWorthKeeping && seen.size < 2 * MOST_MESSAGES)
        seen.set(text, describe(text, element));
    }
  }

  return {
    begin({ isNewDocument, countAll }) {
      countsStandingText = countAll;
      if (isNewDocument) return [];
      texts = visibleTexts();
      before = new Set(texts.keys());
      if (!countAll) indicatorsBefore = new Set(indicators());
      return [...texts].filter(([, element]) => element.closest(`${ALERT}, ${ERROR_CLASS}`)).map(([text]) => text);
    },
    sample,
    text: () => [...texts].flatMap(([text, element]) => (mutations.isAmbient(element) ? [] : [text])).join(),
    report() {
      sample();
      const hasIndicator = indicators().some((indicator) => !indicatorsBefore.has(indicator));
      const messages = [...seen.values()].map((message) => ({ ...message }));
      return { messages, newTextLength, loading: loadingText ?? (hasIndicator ? '' : undefined) };
    },
  };
}
