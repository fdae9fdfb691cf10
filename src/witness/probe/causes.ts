import type { Realm, Tap } from '../taps.js';

const RECENT_MS = 120;
const REQUEST_LAG_MS = 300;
/** Longer timers dismiss toasts and end sessions; they seldom deliver an effect. */
const LONGEST_TIMER_MS = 1900;
const TIMER_HORIZON_MS = 3000;
const ACTIVE =
  'pointerdown mousedown pointerup mouseup click dblclick auxclick contextmenu touchstart touchend keydown keypress keyup beforeinput input change paste submit wheel drop'.split(
    ' ',
  );
const PASSIVE =
  'pointerover pointerenter pointermove pointerout pointerleave mouseover mouseenter mousemove mouseout mouseleave focus focusin blur focusout'.split(
    ' ',
  );

const isUnderWay = (event: Event): boolean => event.eventPhase !== event.NONE;

/**
 * Follows the action into the timers that it starts. This is what lets a step end
 * at once on a quiet page and still wait for a late message.
 */
export class Causes {
  private isPerforming = false;
  private events: Event[] = [];
  private isFollowingUp = false;
  private isOwnTimer = false;
  private begunAt = -Infinity;
  private lastInputAt = -Infinity;
  private lastFollowUpAt = -Infinity;
  private readonly timers: Set<string>[] = [];
  private readonly nextTask = new MessageChannel();

  constructor(
    private readonly stop: AbortSignal,
    private readonly isHover: boolean,
  ) {
    this.nextTask.port1.onmessage = () => (this.isFollowingUp = false);
    stop.addEventListener('abort', () => this.nextTask.port1.close());
  }

  get hasPendingTimer(): boolean {
    return this.timers.some(({ size }) => size > 0);
  }

  get hasSeenInput(): boolean {
    return this.lastInputAt >= 0;
  }

  /** `isNow`: the action is a function of this page that is about to be called. */
  begin(isNow: boolean): void {
    this.isPerforming = true;
    this.begunAt = performance.now();
    if (isNow) this.followUp();
  }

  endAction(): void {
    this.isPerforming = false;
  }

  /** The action's own handler, timer or response is running right now. */
  isRunning(): boolean {
    const event = this.current();
    return !this.stop.aborted && (event ? this.isActive(event.type) : this.isFollowingUp);
  }

  /** Something of the action's ran a moment ago. Frameworks render a task or two after their handlers. */
  isRecent(ms = RECENT_MS): boolean {
    // An action that calls the page's code directly sends no event, so all that happens meanwhile is its doing.
    const isScripted = this.isPerforming && !this.hasSeenInput;
    return isScripted || performance.now() - Math.max(this.lastInputAt, this.lastFollowUpAt) <= ms;
  }

  /** Whether a request or an exception that begins now is the action's. */
  isResponsible(): boolean {
    return this.isRunning() || this.isRecent(REQUEST_LAG_MS);
  }

  /** The pointer or the focus is moving, which restyles things without being an effect. */
  isPassive(): boolean {
    return this.current() !== undefined && !this.isRunning();
  }

  /** The rest of this task belongs to the action. */
  followUp(): void {
    if (this.stop.aborted) return;
    this.isFollowingUp = true;
    this.lastFollowUpAt = performance.now();
    this.nextTask.port2.postMessage(0);
  }

  /** A timer of the probe's own, which is not the action's even where the taps see it. */
  later(work: () => void, ms: number): void {
    this.isOwnTimer = true;
    window.setTimeout(work, ms);
    this.isOwnTimer = false;
  }

  /** Gives the function that answers this realm's taps. */
  follow(realm: Realm): (tap: Tap) => boolean {
    const note = (event: Event): void => {
      if (this.begunAt < 0) return;
      this.events = [...this.events.filter(isUnderWay), event];
      if (this.isActive(event.type)) this.lastInputAt = performance.now();
    };
    for (const type of [...ACTIVE, ...PASSIVE]) {
      realm.addEventListener(type, note, { capture: true, passive: true, signal: this.stop });
    }
    const timers = new Set<string>();
    this.timers.push(timers);
    return (tap) => {
      if (tap[0] === 'timer-set' && this.mayDeliver(tap[2])) timers.add(tap[1]);
      if (tap[0] === 'timer-fired' || tap[0] === 'timer-cleared') timers.delete(tap[1]);
      if (tap[0] === 'timer-fired') this.followUp();
      if (tap[0] !== 'is-timer-caused' || this.isOwnTimer) return false;
      const during = this.current()?.type ?? this.noteUnheard(tap[1]);
      // Checking a field as it loses focus is the one passive event whose timers matter.
      return this.isRunning() || /blur|focusout/.test(during ?? '');
    };
  }

  /** A listener that the page has on the window runs before the probe's own, and may keep the event from it. */
  private noteUnheard(type: string | undefined): string | undefined {
    if (this.begunAt < 0 || !type || ![...ACTIVE, ...PASSIVE].includes(type)) return undefined;
    if (this.isActive(type)) {
      this.lastInputAt = performance.now();
      this.followUp();
    }
    return type;
  }

  /** Whether a timer that the action sets now is worth waiting for. */
  private mayDeliver(ms: number): boolean {
    // A dialog may have held the handler up for any length of time.
    if (this.isRunning() && this.current()) this.lastInputAt = performance.now();
    const sinceAction = performance.now() - Math.max(this.lastInputAt, this.begunAt);
    return ms <= LONGEST_TIMER_MS && sinceAction + ms <= TIMER_HORIZON_MS;
  }

  private isActive(type: string): boolean {
    return this.isHover || ACTIVE.includes(type);
  }

  /** An event keeps its phase through its handlers' microtasks, and loses it before any other task runs. */
  private current(): Event | undefined {
    return this.events.findLast(isUnderWay);
  }
}
