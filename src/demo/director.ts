import type { Verdict } from '../browser/index.js';
import { Agent } from './agent.js';
import { submitterOf } from './controls.js';
import { find } from './dom.js';
import type { Fault } from './script.js';
import type { Shop } from './shop/shop.js';
import type { Move } from './stage.js';
import { showFailure } from './verdict-card.js';

const LINGER_MS = { accepted: 1100, rejected: 2200 };

/** Decides who moves next, one move at a time: the visitor, or else the agent if it runs or a switch calls it. */
export class Director {
  private readonly agent: Agent;
  private readonly runButton = find('#run');
  private readonly switches = [...document.querySelectorAll<HTMLElement>('#faults [role=switch]')];
  private play: ((move: Move) => Promise<Verdict>) | undefined;
  private isRunning = true;
  private isPlaying = false;
  /** The script breaks steps by itself until the visitor takes over the switches. */
  private isTouring = true;
  /** Once the visitor has clicked in the shop, a switch waits for their next click. */
  private isVisitorsTurn = false;
  private armedFault: Fault | undefined;
  private visitorClick: HTMLButtonElement | undefined;
  private lingering: ReturnType<typeof setTimeout> | undefined;

  constructor(shop: Shop) {
    this.agent = new Agent(shop);
    this.runButton.addEventListener('click', () => {
      this.isVisitorsTurn = false;
      this.setRunning(!this.isRunning);
      void this.proceed();
    });
    for (const faultSwitch of this.switches) {
      faultSwitch.addEventListener('click', () => this.toggle(faultSwitch.dataset.outcome as Fault));
    }
    shop.element.addEventListener(
      'click',
      (event) => this.takeClick(event, (event.target as Element).closest('button')),
      { capture: true },
    );
    shop.element.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') this.takeClick(event, submitterOf(event.target as Element));
    });
    document.addEventListener('visibilitychange', () => void this.proceed());
  }

  begin(play: (move: Move) => Promise<Verdict>): void {
    this.play = play;
    void this.proceed();
  }

  pause(): void {
    this.setRunning(false);
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.runButton.textContent = isRunning ? 'Pause' : 'Run agent';
  }

  private showSwitch(fault: Fault | undefined): void {
    for (const each of this.switches) each.ariaChecked = String(each.dataset.outcome === fault);
  }

  private toggle(fault: Fault): void {
    this.isTouring = false;
    this.armedFault = this.armedFault === fault ? undefined : fault;
    this.showSwitch(this.armedFault);
    void this.proceed();
  }

  /** Holds back a visitor's click until the before frame is taken. */
  private takeClick(event: Event, button: HTMLButtonElement | null): void {
    if (!event.isTrusted || !button || !this.play) return;
    event.stopPropagation();
    this.visitorClick = button;
    this.isVisitorsTurn = true;
    this.setRunning(false);
    void this.proceed();
  }

  private takeNextMove(): Move | undefined {
    const { visitorClick, armedFault } = this;
    if (this.isVisitorsTurn && !visitorClick) return undefined;
    this.visitorClick = this.armedFault = undefined;
    if (visitorClick?.offsetParent) return { actor: 'You', control: visitorClick, fault: armedFault };
    if (this.isVisitorsTurn || (!this.isRunning && !armedFault)) return undefined;
    const move = this.agent.plan();
    return this.isTouring ? move : { ...move, fault: armedFault };
  }

  private async proceed(): Promise<void> {
    if (!this.play || this.isPlaying || document.hidden) return;
    clearTimeout(this.lingering);
    const move = this.takeNextMove();
    this.showSwitch(move ? move.fault : this.armedFault);
    if (!move) return;

    this.isPlaying = true;
    let wait = 0;
    try {
      const verdict = await this.play(move);
      if (move.actor !== 'You') this.agent.learn(verdict);
      if (this.agent.isDone) this.setRunning(false);
      if (!this.visitorClick && !this.armedFault) wait = verdict.ok ? LINGER_MS.accepted : LINGER_MS.rejected;
    } catch (error) {
      showFailure(error);
      this.setRunning(false);
    }
    this.isPlaying = false;
    this.lingering = setTimeout(() => void this.proceed(), wait);
  }
}
