import { lineage } from './tree.js';

const LEVELS = 4;
const LEAST_MEMBERS = 8;
/** A page that fills its rows once, as it loads, is done sooner. */
const LEAST_MS = 400;
const LEAST_BATCHES = 4;
const LONGEST_PAUSE_MS = 1000;

interface Kin {
  members: WeakSet<Element>;
  count: number;
  firstAt: number;
  lastAt: number;
  batches: number;
}

/** An element's own class may be what changes. */
const kindOf = (element: Element, up: number): string => `${element.localName}.${up > 0 ? element.classList[0] : ''}`;
const isRestless = ({ count, firstAt, lastAt, batches }: Kin, at: number): boolean =>
  count >= LEAST_MEMBERS && batches >= LEAST_BATCHES && lastAt - firstAt >= LEAST_MS && at - lastAt < LONGEST_PAUSE_MS;

/** Finds the parts of a page in which like elements keep changing, as a ticker's cells do, though each does so seldom. */
export class Churn {
  /** By holder, and by the kind and depth of the elements in it. */
  private readonly kin = new WeakMap<Element, Map<string, Kin>>();

  /** The element has changed, and no action was the cause. */
  note(element: Element, now: number): void {
    for (const [holder, key] of this.placesOf(element)) {
      const kinds = this.kin.get(holder) ?? new Map<string, Kin>();
      const kin = kinds.get(key) ?? { members: new WeakSet(), count: 0, firstAt: now, lastAt: -Infinity, batches: 0 };
      this.kin.set(holder, kinds.set(key, kin));
      if (!kin.members.has(element)) kin.count++;
      kin.members.add(element);
      if (now - kin.lastAt > LEAST_MS / LEAST_BATCHES) [kin.batches, kin.lastAt] = [kin.batches + 1, now];
      if (isRestless(kin, now)) return;
    }
  }

  /** The nearest element around this one in which its like kept changing up to that time. */
  holderOf(element: Element, at: number): Element | undefined {
    return this.placesOf(element).find(([holder, key]) => {
      const kin = this.kin.get(holder)?.get(key);
      return kin && isRestless(kin, at);
    })?.[0];
  }

  private placesOf(element: Element): [Element, string][] {
    const line = lineage(element, LEVELS + 1);
    return line.slice(1).map((holder, up) => [
      holder,
      line
        .slice(0, up + 1)
        .map(kindOf)
        .join(),
    ]);
  }
}
