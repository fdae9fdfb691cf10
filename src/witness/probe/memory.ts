import { Churn } from './churn.js';
import { isElement } from './tree.js';

/** What a document remembers from step to step of its own motion. It holds no element alive. */
interface Memory {
  /** An advert that turns slowly is seen once a step at best. */
  knownAmbient: WeakSet<Element>;
  churn: Churn;
  /** When an element last changed while no step was running. */
  movedAt: WeakMap<Element, number>;
}

export function memoryOfMotion(): Memory {
  const holder = window as unknown as Record<symbol, Memory | undefined>;
  const key = Symbol.for('viscritic.motion');
  return (holder[key] ??= { knownAmbient: new WeakSet(), churn: new Churn(), movedAt: new WeakMap() });
}

export const elementOf = ({ target }: MutationRecord): Element | undefined =>
  isElement(target) ? target : (target.parentElement ?? (target as ShadowRoot).host);

/** Notes what changes between steps, for `ms` at most. */
export function noteIdleMotion(ms: number): { isHidden(): boolean; stop(): void } {
  const { movedAt, churn } = memoryOfMotion();
  const observer = new MutationObserver((records) => {
    const now = performance.now();
    for (const element of new Set(records.slice(-200).map(elementOf))) {
      if (!element) continue;
      movedAt.set(element, now);
      churn.note(element, now);
    }
  });
  const stop = (): void => observer.disconnect();
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  window.setTimeout(stop, ms);
  return { isHidden: () => document.hidden, stop };
}
