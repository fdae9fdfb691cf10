import { find, stamp } from './dom.js';
import { FAULTS, type Fault } from './faults.js';

/** At most one fault is armed. It fires once, and its switch is then off again. */
export class FaultSwitches {
  armed: Fault | undefined;
  private readonly status = find('#fault-status');
  private readonly hint = this.status.textContent;
  private readonly switches = new Map<Fault, HTMLElement>();

  constructor(onToggle: () => void) {
    for (const [fault, { name, outcome }] of Object.entries(FAULTS) as [Fault, (typeof FAULTS)[Fault]][]) {
      const button = find('#faults .switches').appendChild(stamp('switch', { span: name }));
      Object.assign(button.dataset, { fault, outcome });
      button.addEventListener('click', () => {
        this.arm(this.armed === fault ? undefined : fault);
        onToggle();
      });
      this.switches.set(fault, button);
    }
  }

  /** Says whose move an armed fault waits for. */
  explain(isVisitorsTurn: boolean): void {
    if (!this.armed) return;
    const { name, effect } = FAULTS[this.armed];
    const move = isVisitorsTurn ? 'your next move in the shop' : "the agent's next step";
    this.status.textContent = `Armed: ${name}, for ${move} that it fits. Then ${effect}.`;
  }

  /** Also for the tour's faults, which no switch has armed. */
  fired(fault: Fault): void {
    const { name, effect } = FAULTS[fault];
    this.arm(undefined);
    this.status.textContent = `Fired once: ${name}, where ${effect}. Nothing is armed now.`;
  }

  private arm(fault: Fault | undefined): void {
    this.armed = fault;
    for (const [each, button] of this.switches) button.ariaChecked = String(each === fault);
    this.status.textContent = this.hint;
  }
}
