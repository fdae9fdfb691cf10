import type { Outset, PageText, Report, Touch } from '../../core/live/signals.js';
import type { ActionType, Point, Rect, Size } from '../../core/types.js';
import type { Realm, Tap } from '../taps.js';
import { Calls } from './calls.js';
import { Causes } from './causes.js';
import { controlOf, Controls, itemOf } from './controls.js';
import { Fields } from './fields.js';
import { trackHover, type Hovering } from './hovering.js';
import { countIndicators, findIndicators } from './indicators.js';
import { FRAMES, Inputs, isClosedFrame } from './inputs.js';
import { Lines, type StandingLine } from './lines.js';
import { trackMutations } from './mutations.js';
import { trackPanes } from './scrolling.js';
import { Transcript } from './transcript.js';
import { boxOf, focusedIn, isShown, stackAt, Tree } from './tree.js';
import { viewport } from './viewport.js';

const SAMPLE_EVERY_MS = 80;
const MOST_SHOWN = 50;

/** The agent's words are not among these, since a page's scripts could read whatever enters it. */
export interface ProbeSettings {
  /** The name of the events by which the taps reach the probe. */
  channel: string;
  type: ActionType;
  point?: Point;
  hasTarget: boolean;
  masks: readonly Rect[];
  /** For an agent that runs in the page itself: the element that its camera shows, if not the viewport. */
  inPage?: { within?: Element };
}

export interface Beginning {
  outset: Outset;
  standing: StandingLine[];
  /** The report before anything has happened. */
  blank: Report;
}

/** A frame of another origin. */
export interface ClosedFrame {
  box: Rect;
  hasFocus: boolean;
}

export interface Probe {
  /** The id differs from one document to the next. */
  identify(): { documentId: number; viewport: Size };
  closedFrames(): ClosedFrame[];
  firstTouch(): Promise<Touch | undefined>;
  nextSecrets(): Promise<string[]>;
  /** The action is about to run. `located` is the box of the element that its locator names. */
  begin(located?: Rect): Beginning;
  /** The action has led to this document, from one with these lines. */
  resume(replaced: StandingLine[]): void;
  /** A dialog that held the action up has been answered. */
  proceed(): void;
  report(): Report;
  texts(): PageText[];
  /** Removes every listener. */
  stop(): void;
}

function hash(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) >>> 0;
  return sum.toString(36);
}

/** Watches one step from inside the page. */
export function startProbe({ channel, type, point, hasTarget, masks, inPage }: ProbeSettings): Probe {
  viewport.isDrivers = !inPage;
  const stop = new AbortController();
  const tree = new Tree(masks, inPage?.within);
  const causes = new Causes(stop.signal, type === 'hover');
  const calls = new Calls(stop.signal, causes, inPage !== undefined);
  tree.onRoot((root) => {
    const realm = (root as Document).defaultView as Realm | null | undefined;
    if (!realm || stop.signal.aborted) return;
    const followers = [causes.follow(realm), calls.follow(realm)];
    const hear = (event: Event): void => {
      const tap = (event as CustomEvent<Tap>).detail;
      if (followers.some((follower) => follower(tap))) event.preventDefault();
    };
    root.addEventListener(channel, hear, { signal: stop.signal });
    if (root !== document) realm.frameElement?.dispatchEvent(new Event(`${channel}-frame`, { composed: true }));
  });
  const mutations = trackMutations(stop.signal, tree, causes, calls);
  const controls = new Controls(tree);
  const fields = new Fields(stop.signal, tree, controls);
  const inputs = new Inputs(stop.signal, tree, controls, fields);
  const lines = new Lines(tree, mutations);
  const transcript = new Transcript(tree, fields);
  let panes: () => Report['panes'] = () => [];
  let hovering: (() => Hovering) | undefined;
  let knownIndicators: ReturnType<typeof findIndicators> = new Map();
  let isSampleDue = false;
  let sampleMs = 0;

  function sampleSoon(): void {
    if (isSampleDue) return;
    isSampleDue = true;
    const sample = (): void => {
      const started = performance.now();
      isSampleDue = false;
      if (stop.signal.aborted) return;
      lines.sample();
      transcript.sample();
      sampleMs = performance.now() - started;
    };
    // On a page that is dear to read, reading takes no more than a fifth of the time.
    causes.later(sample, Math.max(SAMPLE_EVERY_MS, 4 * sampleMs));
  }

  /** What a style sheet shows under the pointer is a hover's effect, though nothing in the DOM has changed. */
  function withHover(moved: ReturnType<typeof mutations.report>): typeof moved & Pick<Report, 'hover'> {
    const { shown = [], wasThere = false } = hovering?.() ?? {};
    if (shown.length === 0) return moved;
    const hover = { shows: controls.describe(shown.find((one) => controlOf(one) === one) ?? shown[0]), wasThere };
    if (wasThere) return { ...moved, hover };
    const boxes = shown.slice(0, MOST_SHOWN).map(boxOf);
    return {
      ...moved,
      hover,
      reacted: true,
      changed: [...moved.changed, ...boxes],
      affected: [...moved.affected, ...boxes],
    };
  }

  function report(): Report {
    const [called, entered] = [calls.report(), inputs.report()];
    const seen = { ...called, ...entered, ...withHover(mutations.report()), ...lines.report(type === 'wait') };
    const offsets = [document.documentElement, ...tree.all(':hover')].map((element) => element.scrollTop);
    return {
      ...seen,
      unseen: [...new Set([...called.unseen, ...entered.unseen])],
      url: location.href,
      viewport: viewport.size(),
      language: document.documentElement.lang,
      state: hash([location.href, lines.text(), fields.values(), offsets.filter(Boolean)].join()),
      asksPassword: fields.asksPassword(),
      panes: panes(),
      indicators: countIndicators(tree, knownIndicators),
      hasPendingTimer: causes.hasPendingTimer,
      secrets: fields.secrets(),
    };
  }

  function follow(readFrom: number, pointed?: Element, aimed?: Element): void {
    inputs.begin(pointed, aimed);
    mutations.begin(sampleSoon, readFrom);
  }

  return {
    identify: () => ({ documentId: performance.timeOrigin, viewport: viewport.size() }),
    closedFrames: () =>
      tree
        .all(FRAMES)
        .filter((frame) => isClosedFrame(frame) && isShown(frame))
        .map((frame) => ({ box: boxOf(frame), hasFocus: frame === focusedIn() })),
    firstTouch: () => inputs.firstTouch,
    nextSecrets: () => fields.nextSecrets(),
    begin(located) {
      const readFrom = performance.now();
      const pointed = (located && tree.withBox(located)) ?? (point && stackAt(point)[0]);
      const aimed = pointed && (controlOf(pointed) ?? itemOf(pointed));
      if (type === 'scroll') panes = trackPanes(tree, controls);
      // A wait is about what was loading already.
      if (type !== 'wait') knownIndicators = findIndicators(tree);
      const outset = {
        url: location.href,
        aimed: aimed && controls.describe(aimed),
        controls: hasTarget && type !== 'scroll' ? controls.onScreen(pointed) : [],
      };
      const standing = lines.begin();
      fields.begin(false);
      follow(readFrom, pointed, aimed);
      const blank = report();
      if (type === 'hover') hovering = trackHover(tree, mutations, pointed);
      causes.begin(inPage !== undefined);
      return { outset, standing, blank };
    },
    resume(replaced) {
      lines.begin(replaced);
      fields.begin(true);
      follow(performance.now());
    },
    report() {
      causes.endAction();
      return report();
    },
    proceed: () => causes.followUp(),
    texts: () => transcript.take(),
    stop: () => stop.abort(),
  };
}
