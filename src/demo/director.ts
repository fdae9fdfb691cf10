import { Agent } from './agent.js';
import { shownControl } from './controls.js';
import { find, prefersStillness } from './dom.js';
import { FaultSwitches } from './fault-switches.js';
import { FAULTS } from './faults.js';
import type { Move, Played } from './move.js';
import type { ShopFrame } from './shop-frame.js';
import type { Stage } from './stage.js';
import { Timeline } from './timeline.js';
import { showFailure } from './verdict-card.js';
import { followVisitor, type Visit } from './visitor.js';

/** Time to read a verdict, when the agent runs by itself. */
const LINGER_MS = { accepted: 1600, rejected: 4000, hurried: 600 };

/** Decides who moves next, one move at a time: the visitor, or else the agent if it runs or was called. */
export class Director {
  private readonly switches = new FaultSwitches(() => this.heedSwitch());
  private readonly timeline = new Timeline(() => this.pause());
  private readonly intention = find<HTMLInputElement>('#intention');
  private readonly visits: Visit[] = [];
  private cast: { frame: ShopFrame; stage: Stage; agent: Agent } | undefined;
  private isRunning = true;
  private stepsAsked = 0;
  /** A switch has called the agent, which goes on until that fault has fired. */
  private isCalled = false;
  /** The script breaks steps by itself until the visitor takes over the switches. */
  private isTouring = true;
  private isVisitorsTurn = false;
  private isPlaying = false;
  private lingering: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    find('#run').addEventListener('click', () => (this.isRunning ? this.pause() : this.callAgent(true)));
    find('#step').addEventListener('click', () => {
      this.stepsAsked++;
      this.callAgent(false);
    });
    this.intention.addEventListener('input', () => this.giveVisitorTheTurn());
    document.addEventListener('visibilitychange', () => void this.proceed());
  }

  begin(frame: ShopFrame, stage: Stage): void {
    this.cast = { frame, stage, agent: new Agent(frame) };
    // The visitor may have shopped while the model loaded.
    this.cast.agent.startOver();
    followVisitor(frame.page, this.intention, {
      onTyping: () => this.giveVisitorTheTurn(),
      onVisit: (visit) => {
        this.visits.push(visit);
        this.giveVisitorTheTurn();
        void this.proceed();
      },
    });
    void this.proceed();
  }

  pause(): void {
    this.setRunning(false);
    this.stepsAsked = 0;
    this.isCalled = false;
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    find('#run').dataset.running = String(isRunning);
    find('#run span').textContent = isRunning ? 'Pause' : 'Run agent';
  }

  private callAgent(isRunning: boolean): void {
    this.setRunning(isRunning);
    this.isVisitorsTurn = false;
    this.switches.explain(false);
    this.timeline.close();
    void this.proceed();
  }

  private giveVisitorTheTurn(): void {
    this.pause();
    this.isVisitorsTurn = true;
    this.switches.explain(true);
    this.timeline.close();
  }

  private heedSwitch(): void {
    this.isTouring = false;
    this.isCalled = !this.isVisitorsTurn && this.switches.armed !== undefined;
    this.switches.explain(this.isVisitorsTurn);
    this.timeline.close();
    if (this.isCalled) void this.proceed();
  }

  /** An agent's undoing is never broken, so that a run can always recover. */
  private withFault(move: Move, page: Document): Move {
    const control = move.control && move.actor !== 'Undo' ? shownControl(page, move.control) : undefined;
    const fault = this.isTouring ? move.fault : this.switches.armed;
    if (!control || !fault || !FAULTS[fault].strikes(control)) return move.fault ? { ...move, fault: undefined } : move;
    this.switches.fired(fault);
    this.isCalled = false;
    return { ...move, fault };
  }

  private async playNext({ frame, stage, agent }: NonNullable<Director['cast']>): Promise<Played | undefined> {
    const visit = this.visits.shift();
    if (visit) agent.startOver();
    else this.stepsAsked = Math.max(0, this.stepsAsked - 1);
    if (!agent.isWaiting) await stage.clear();
    // A button that was clicked twice may have gone with the first click.
    if (visit && !shownControl(frame.page, visit.control)) return undefined;
    const move = this.withFault(visit ?? agent.plan(), frame.page);
    this.timeline.announce(move);

    const played = await stage.play(move, visit?.textBefore);
    this.timeline.add(played);
    // Words that have come true would only be held against the next click.
    if (played.verdict.ok && move.intention === this.intention.value.trim()) this.intention.value = '';
    const ending = visit ? undefined : agent.learn(played);
    if (ending) {
      this.timeline.end(ending);
      this.setRunning(false);
    }
    return played;
  }

  private get isAsked(): boolean {
    return this.visits.length > 0 || this.stepsAsked > 0;
  }

  private lingerAfter(played: Played | undefined): number {
    if (this.isAsked || !played) return 0;
    if (this.isCalled) return prefersStillness() ? 0 : LINGER_MS.hurried;
    return played.verdict.ok ? LINGER_MS.accepted : LINGER_MS.rejected;
  }

  private async proceed(): Promise<void> {
    const isDue = this.isAsked || this.isRunning || this.isCalled;
    if (!this.cast || this.isPlaying || document.hidden || !isDue) return;
    clearTimeout(this.lingering);
    this.isPlaying = true;
    const played = await this.playNext(this.cast).catch((error: unknown) => {
      showFailure(error);
      this.cast!.agent.startOver();
      this.pause();
      return undefined;
    });
    this.isPlaying = false;
    this.lingering = setTimeout(() => void this.proceed(), this.lingerAfter(played));
  }
}
