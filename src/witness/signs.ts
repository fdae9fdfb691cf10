/** What shows that a tab was acted on, the most telling first. */
export const SIGNS = ['input', 'scripted input', 'browser event', 'coming to the front', 'motion'] as const;
export type Sign = (typeof SIGNS)[number];

const INPUTS = ['pointerdown', 'click', 'keydown', 'input', 'change', 'wheel', 'drop'];

export interface SignListener {
  /** Is answered at once, even if the event then takes the document away or opens a dialog. */
  heard(sign: Sign): Promise<boolean> | undefined;
  /** Its answer comes after those to all that has been heard. */
  flush(): void;
  stop(): void;
}

/** Runs in a frame. */
export function listenForSigns(): SignListener {
  const stop = new AbortController();
  const first = (types: string[], counts: (event: Event) => boolean): Promise<boolean> =>
    new Promise((resolve) => {
      stop.signal.addEventListener('abort', () => resolve(false));
      for (const type of types) {
        const options = { capture: true, passive: true, signal: stop.signal };
        window.addEventListener(type, (event) => void (counts(event) && resolve(true)), options);
      }
    });
  const heard: Partial<Record<Sign, Promise<boolean>>> = {
    input: first(INPUTS, (event) => event.isTrusted),
    'scripted input': first(INPUTS, (event) => !event.isTrusted),
    'coming to the front': first(['visibilitychange'], () => !document.hidden),
    motion: first(['pointermove', 'scroll'], () => true),
  };
  return { heard: (sign) => heard[sign], flush() {}, stop: () => stop.abort() };
}
