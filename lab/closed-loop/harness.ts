import type { planOf, PlannedStep } from './plans.js';
import type { Fault, Task } from './protocol.js';

/** An action as the agent states it, and as it is carried out. */
export interface Move extends Omit<PlannedStep, 'element'> {
  x: number;
  y: number;
}

export interface Harness {
  /** Starts the episode afresh, replays `done`, and gives the number of steps in the plan. */
  start(seed: string, done: Move[]): number;
  /** With `slip`, the point lies on the nearest control of the same kind; undefined if there is none. */
  aim(step: number, slip: boolean): Move | undefined;
  /** Makes the page mishandle the next move. */
  arm(fault: Fault, move: Move): void;
  disarm(): void;
  choose(move: Move): void;
  /** The task's markup and values, for the DOM diff. */
  snapshot(): string;
  status(): { isDone: boolean; isLoading: boolean; reward: number };
}

interface Miniwob {
  core: { EPISODE_MAX_TIME: number; startEpisodeReal(): void; clearTimer(): void; canvasDrawClick(): void };
  Math: { seedrandom(seed: string): void };
  WOB_DONE_GLOBAL: boolean;
  WOB_RAW_REWARD_GLOBAL: number;
}

/** Runs episodes and injects the page's faults. Runs in the page. */
export function createHarness(task: Task, plan: typeof planOf, spinnerMs: number): Harness {
  const ERRORS = [
    '<div role="alert" style="background:#b3261e;color:#fff;padding:8px">Your request could not be completed.</div>',
    '<div style="background:#fff;color:#c00;padding:8px;border:1px solid">Connection lost</div>',
    '<div style="background:#fff;height:210px;padding:8px"><h3>502 Bad Gateway</h3>nginx</div>',
  ];
  const SPINNERS = [
    '<div class="turning" style="margin:90px auto;width:24px;height:24px;border:4px solid #ccc;border-top-color:#333;border-radius:50%"></div>',
    '<p style="margin-top:95px;text-align:center">Loading…</p>',
    '<div style="margin:60px 12px;height:90px;background:repeating-linear-gradient(#ddd 0 14px,#fff 14px 24px)"></div>',
  ];
  const wob = window as unknown as Miniwob;
  // Taken now, so that the delay of a fault is as unforeseeable to a critic as a server's.
  const later = setTimeout.bind(window);
  const style = document.head.appendChild(document.createElement('style'));
  style.textContent =
    '#reward-display,#click-canvas{display:none} @keyframes turn{to{rotate:1turn}} .turning{animation:turn 1s steps(8) infinite}';
  document.body.removeEventListener('click', wob.core.canvasDrawClick);
  wob.core.EPISODE_MAX_TIME = 3_600_000;
  let steps: PlannedStep[] = [];
  let layers: HTMLElement[] = [];
  let spinner: ReturnType<typeof setTimeout> | undefined;
  let onDisarm = (): void => {};

  function layer(html: string, css: string): HTMLElement {
    const element = document.body.appendChild(document.createElement('div'));
    element.innerHTML = html;
    element.style.cssText = `position:fixed;inset:0;z-index:5000;${css}`;
    layers.push(element);
    return element;
  }

  function apply({ type, x, y, text = '' }: Move): void {
    const element = document.elementFromPoint(x, y) as HTMLInputElement;
    if (type === 'click') return element.click();
    if (!element.matches('input, textarea, select')) return;
    element.value = type === 'type' ? element.value + text : text;
    element.dispatchEvent(new Event(type === 'type' ? 'input' : 'change', { bubbles: true }));
  }

  function centreOf(element: Element): { x: number; y: number } {
    const [{ x, y, width, height }] = element.getClientRects();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  function neighbourOf(element: HTMLElement): Element | undefined {
    const isField = element.matches('textarea, input:not([type=checkbox], [type=radio])');
    const kind = isField ? 'textarea, input' : element.matches('.alink') ? '.alink' : element.localName;
    const distance = (other: Element): number =>
      Math.hypot(centreOf(other).x - centreOf(element).x, centreOf(other).y - centreOf(element).y);
    return [...document.querySelectorAll(kind)]
      .filter((other) => other !== element && other.checkVisibility())
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  return {
    start(seed, done) {
      clearTimeout(spinner);
      spinner = undefined;
      for (const element of layers) element.remove();
      layers = [];
      (document.activeElement as HTMLElement).blur();
      wob.Math.seedrandom(seed);
      wob.core.startEpisodeReal();
      wob.core.clearTimer();
      steps = plan(task);
      done.forEach(apply);
      return steps.length;
    },
    aim(step, slip) {
      const { element, ...move } = steps[step];
      element.scrollIntoView({ block: 'nearest' });
      const pointed = slip ? neighbourOf(element) : element;
      return pointed && { ...move, ...centreOf(pointed) };
    },
    arm({ kind, variant }, move) {
      const pick = (looks: string[]): string => looks[Math.floor(variant * looks.length)];
      if (kind === 'no-op' && move.type === 'type' && variant < 0.5) {
        const field = document.elementFromPoint(move.x, move.y) as HTMLInputElement;
        const { value } = field;
        onDisarm = () => void (field.value = value);
        return;
      }
      const veil = layer('', '');
      onDisarm = () => {
        veil.remove();
        if (kind === 'page-error') layer(pick(ERRORS), 'pointer-events:none');
        if (kind !== 'timeout') return;
        const busy = layer(pick(SPINNERS), 'background:#fffd');
        spinner = later(() => {
          spinner = undefined;
          busy.remove();
          apply(move);
        }, spinnerMs);
      };
    },
    disarm() {
      onDisarm();
      onDisarm = () => {};
    },
    choose: apply,
    snapshot() {
      const values = [...document.querySelectorAll<HTMLInputElement>('input, textarea, select')].map(
        ({ value, checked }) => [value, checked],
      );
      return document.body.innerHTML + JSON.stringify(values);
    },
    status: () => ({
      isDone: wob.WOB_DONE_GLOBAL,
      isLoading: spinner !== undefined,
      reward: wob.WOB_RAW_REWARD_GLOBAL,
    }),
  };
}
