import type { Action, Rect } from '../../core/types.js';
import { trackCauses } from './causes.js';
import { createElements } from './elements.js';
import { trackInputs } from './inputs.js';
import { trackMessages } from './messages.js';
import { trackMutations } from './mutations.js';
import type { Press, Report, Scene } from './report.js';
import { trackScrolling } from './scrolling.js';

export const PARTS = { createElements, trackCauses, trackInputs, trackMessages, trackMutations, trackScrolling };

export interface ProbeSettings {
  action: Pick<Action, 'type' | 'x' | 'y'>;
  masks: readonly Rect[];
  /** For an agent that runs in the page itself: the element that its camera shows, if not the viewport. */
  inPage?: { within?: Element };
}

export interface Probe {
  /** Differs from one document to the next. */
  documentId: number;
  firstPress: Promise<Press | undefined>;
  /** `blank` is the report before anything has happened. */
  begin(options?: { located?: Element; isNewDocument?: boolean }): Scene & { blank: Report };
  report(): Report;
  /** Removes every listener and wrapper. */
  stop(): void;
}

/** Watches one step from inside the page. It gets its parts as an argument so that it can travel as source text. */
export function startProbe(parts: typeof PARTS, { action, masks, inPage }: ProbeSettings): Probe {
  const SAMPLE_EVERY_MS = 80;
  // Taken before it is wrapped, so that sampling does not count as the action's own timer.
  const later = window.setTimeout.bind(window);
  const stop = new AbortController();
  const elements = parts.createElements(masks, inPage?.within);
  const causes = parts.trackCauses(stop.signal, action.type === 'hover');
  const mutations = parts.trackMutations(stop.signal, elements, causes);
  const messages = parts.trackMessages(elements, mutations);
  const inputs = parts.trackInputs(stop.signal, elements);
  let scrollers: () => Report['scrollers'] = () => [];
  let isSampleDue = false;

  function sampleSoon(): void {
    if (isSampleDue) return;
    isSampleDue = true;
    later(() => {
      isSampleDue = false;
      if (!stop.signal.aborted) messages.sample();
    }, SAMPLE_EVERY_MS);
  }

  function hash(text: string): string {
    let sum = 0;
    for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) >>> 0;
    return sum.toString(36);
  }

  function report(): Report {
    const seen = { ...inputs.report(), ...causes.report(), ...mutations.report(), ...messages.report() };
    const offsets = [document.documentElement, ...elements.all(':hover')].map((element) => element.scrollTop);
    return {
      ...seen,
      url: location.href,
      viewport: { width: innerWidth, height: innerHeight },
      state: hash([location.href, messages.text(), inputs.values(), offsets.filter(Boolean)].join()),
      scrollers: scrollers(),
      secrets: inputs.secrets(),
    };
  }

  return {
    documentId: performance.timeOrigin,
    firstPress: inputs.firstPress,
    begin({ located, isNewDocument = false } = {}) {
      const { x, y } = action;
      const hasPoint = x !== undefined && y !== undefined && !isNewDocument;
      const pointed = located ?? (hasPoint ? elements.at(x, y)[0] : undefined);
      const aimed = pointed && elements.controlOf(pointed);
      const item = pointed && !aimed ? elements.itemOf(pointed) : undefined;
      if (action.type === 'scroll') scrollers = parts.trackScrolling(elements);
      const standingErrors = messages.begin({ isNewDocument, countAll: action.type === 'wait' });
      inputs.begin(pointed);
      mutations.begin(sampleSoon);
      if (!isNewDocument) causes.begin(inPage !== undefined);
      return {
        aimed: aimed && elements.describe(aimed),
        aimedItem: item && elements.describe(item),
        controls: elements
          .controls()
          .slice(0, 500)
          .map((control) => elements.describe(control)),
        standingErrors,
        blank: report(),
      };
    },
    report() {
      causes.endAction();
      return report();
    },
    stop: () => stop.abort(),
  };
}
