import type { Report } from '../../core/live/signals.js';
import type { Calls } from './calls.js';
import type { Causes } from './causes.js';
import { Edits } from './edits.js';
import { elementOf, memoryOfMotion } from './memory.js';
import { boxOf, childrenOf, isElement, isOnScreen, lineage, parentOf, type Tree } from './tree.js';

const BURST_GAP_MS = 150;
const SLOW_MOTION_MS = 900;
/** So long before the action, a change between steps counts as one seen while the page was observed. */
const IDLE_MS = 1100;
const LARGEST_AMBIENT = 0.4;

export interface Mutations {
  isAmbient(element: Element): boolean;
  /** The action added it or changed its text, or changed the attributes of something around it. */
  isCaused(element: Element): boolean;
  /** The action wrote its text, perhaps the same again. */
  wasRewritten(element: Element): boolean;
  /** It is or holds an element that the action changed. */
  leadsToEffect(element: Element): boolean;
  /** `readFrom`: since when the probe has kept the page from running, by reading it. */
  begin(onChange: () => void, readFrom: number): void;
  report(): Pick<Report, 'changed' | 'affected' | 'ambient' | 'reacted' | 'unexplainedFor'>;
}

/** Sorts the DOM's changes into the action's effects and the page's own motion. */
export function trackMutations(stop: AbortSignal, tree: Tree, causes: Causes, calls: Calls): Mutations {
  const { knownAmbient, churn, movedAt } = memoryOfMotion();
  const churning = new Set<Element>();
  const bursts = new Map<Element, number[]>();
  const log = new Edits();
  const edits = log.byElement;
  const ambient = new Set<Element>();
  const unexplained = new Map<Element, number>();
  const played = new Set<Element>();
  /** A node that has left the page can no longer tell that it was part of an advert. */
  const leftByItself = new WeakSet<Node>();
  let running: (Animation | HTMLVideoElement)[] = [];
  let begunAt = Infinity;
  let idleUntil = Infinity;
  let onChange = (): void => {};

  const movedWhileIdle = (element: Element): boolean =>
    (bursts.get(element)?.[0] ?? Infinity) < begunAt ||
    idleUntil - (movedAt.get(element) ?? -Infinity) < IDLE_MS ||
    churn.holderOf(element, idleUntil) !== undefined;
  /** It changed all through the idle time, so that it moves by itself however large it is. */
  const isFeed = (element: Element, times: number[]): boolean =>
    times.filter((time) => time < begunAt).length >= 4 && !element.matches('html, body');

  function noteEffect(element: Element, record: MutationRecord): void {
    if (!log.note(element, record)) return;
    ambient.delete(element);
    knownAmbient.delete(element);
  }

  function noteUncaused(element: Element): void {
    const now = performance.now();
    const times = bursts.get(element) ?? [];
    if (now - (times.at(-1) ?? -Infinity) > BURST_GAP_MS) bursts.set(element, [...times, now]);
    if (now < begunAt) return churn.note(element, now);
    const holder = churn.holderOf(element, idleUntil);
    if (holder && !holder.matches('html, body')) churning.add(holder);
    if (holder || isFeed(element, times)) ambient.add(element);
    if (ambient.has(element) || !isOnScreen(element)) return;

    const isExplained = edits.size > 0 || calls.hasRequested;
    const recurs = times.length >= 4 || (!isExplained && now - (times[0] ?? now) >= SLOW_MOTION_MS);
    const { width, height } = boxOf(element);
    const isSmall = width * height <= LARGEST_AMBIENT * window.innerWidth * window.innerHeight;
    if (isSmall && (movedWhileIdle(element) || knownAmbient.has(element) || recurs)) {
      ambient.add(element);
      knownAmbient.add(element);
      unexplained.delete(element);
    } else if (!unexplained.has(element) && !movedWhileIdle(element)) {
      unexplained.set(element, now);
    }
  }

  function sort(records: MutationRecord[]): void {
    const isRecent = causes.isRecent();
    const isRunning = causes.isRunning();
    if (causes.isPassive()) return;
    for (const record of records) {
      const element = elementOf(record);
      if (!element || tree.isIgnored(element)) continue;
      const nodes = [...record.addedNodes, ...record.removedNodes];
      if (nodes.length > 0 && nodes.every((node) => isElement(node) && tree.isIgnored(node))) continue;
      // For an element that moves anyway, coming just after the click proves nothing.
      const isCaused = isRunning || (isRecent && !movedWhileIdle(element) && !ambient.has(element));
      if (isCaused || edits.has(element)) noteEffect(element, record);
      else {
        noteUncaused(element);
        for (const node of record.removedNodes) leftByItself.add(node);
      }
    }
    onChange();
  }

  const observer = new MutationObserver(sort);
  stop.addEventListener('abort', () => observer.disconnect());
  tree.onRoot((root) => {
    if (stop.aborted) return;
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
    for (const type of ['play', 'pause', 'seeking', 'volumechange', 'toggle']) {
      const note = ({ target }: Event): void => {
        if (causes.isRecent() && isElement(target)) played.add(target);
      };
      root.addEventListener(type, note, { capture: true, signal: stop });
    }
  });

  /** An element that is now hidden or empty has no box, so its parent stands for the place where it was. */
  function placeOf(element: Element): Element {
    const parent = parentOf(element);
    return parent && boxOf(element).height === 0 ? placeOf(parent) : element;
  }

  function stillRunning(): Element[] {
    return running.flatMap((item) => {
      if ('paused' in item) return item.paused ? [] : [item];
      const target = (item.effect as KeyframeEffect | null)?.target;
      return target && item.playState === 'running' ? [target] : [];
    });
  }

  return {
    isAmbient(element) {
      for (let node: Element | null = element; node && !edits.has(node); node = parentOf(node)) {
        if (ambient.has(node) || (leftByItself.has(node) && !node.isConnected)) return true;
      }
      return false;
    },
    isCaused: (element) =>
      edits.has(element) ||
      childrenOf(element).some((child) => edits.has(child as Element)) ||
      lineage(element).some((node) => {
        const parent = parentOf(node);
        return !!edits.get(node)?.attributes.size || !!(parent && edits.get(parent)?.added.has(node));
      }),
    wasRewritten: (element) => !!(edits.get(element)?.added.size || edits.get(element)?.texts.size),
    leadsToEffect: (element) => log.leading.has(element),
    begin(listener, readFrom) {
      sort(observer.takeRecords());
      [idleUntil, begunAt] = [readFrom, performance.now()];
      onChange = listener;
      const endless = tree.animations().filter((animation) => animation.effect?.getTiming().iterations === Infinity);
      running = [...endless, ...(tree.all('video') as HTMLVideoElement[]).filter((video) => !video.paused)];
    },
    report() {
      const rects = (list: Element[]): Report['changed'] =>
        list
          .filter((element) => element.isConnected)
          .slice(0, 200)
          .map((element) => boxOf(placeOf(element)));
      const changed = [...edits.keys()]
        .slice(0, 500)
        .filter((element) => element.isConnected && log.hasChanged(element));
      const reacted = edits.size > 0 || played.size > 0;
      const animated = stillRunning().filter((element) => {
        const { width, height } = boxOf(element);
        return isOnScreen(element) && width * height <= LARGEST_AMBIENT * window.innerWidth * window.innerHeight;
      });
      const isPuzzling = unexplained.size > 0 && !reacted && !calls.hasRequested && causes.hasSeenInput;
      return {
        changed: rects([...changed, ...played]),
        affected: rects([...edits.keys(), ...played]),
        ambient: rects([...churning, ...ambient, ...animated].filter((element) => isOnScreen(element))),
        reacted,
        unexplainedFor: isPuzzling ? performance.now() - Math.min(...unexplained.values()) : undefined,
      };
    },
  };
}
