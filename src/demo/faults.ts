// Faults are injected here, out of the critic's sight.
import type { Outcome } from '../core/types.js';
import { isField, neighbourOf, twinOf, type Control } from './controls.js';
import type { Server } from './shop/server.js';

export type Fault = 'wrong-row' | 'refusal' | 'near-miss' | 'dead-click' | 'server-error' | 'slow-server';

interface Description {
  name: string;
  /** What a perfect critic would say. */
  outcome: Outcome;
  effect: string;
  /** The control that takes the action in place of the one that was meant. Nothing if the fault does not apply. */
  strikes(meant: Control): Control | undefined;
}

const ifItAsksTheServer = (control: Control): Control | undefined => (isField(control) ? undefined : control);

export const FAULTS: Record<Fault, Description> = {
  'wrong-row': {
    name: 'Wrong row',
    outcome: 'wrong-target',
    effect: 'the click goes to the same button of another product',
    strikes: twinOf,
  },
  refusal: {
    name: 'Polite refusal',
    outcome: 'page-error',
    effect: 'the shop says no, in the toast that it uses for yes',
    strikes: ifItAsksTheServer,
  },
  'near-miss': {
    name: 'Near miss',
    outcome: 'wrong-target',
    effect: 'the action lands on the control beside its target',
    strikes: neighbourOf,
  },
  'dead-click': {
    name: 'Dead click',
    outcome: 'no-op',
    effect: 'the shop ignores the action',
    strikes: (control) => control,
  },
  'server-error': {
    name: 'Server error',
    outcome: 'page-error',
    effect: 'the request fails',
    strikes: ifItAsksTheServer,
  },
  'slow-server': {
    name: 'Slow server',
    outcome: 'timeout',
    effect: 'the answer takes several seconds',
    strikes: ifItAsksTheServer,
  },
};

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Clicks, or types `text`. It leaves the focus where the visitor has it. */
export function operate(server: Server, control: Control, { text, fault }: { text?: string; fault?: Fault }): void {
  if (fault === 'refusal' || fault === 'server-error' || fault === 'slow-server') server.trouble = fault;
  if (fault === 'dead-click') {
    control.addEventListener(text === undefined ? 'click' : 'beforeinput', swallow, { once: true });
  }
  if (text === undefined) return control.click();
  const typing = { data: text, inputType: 'insertText', bubbles: true, cancelable: true };
  if (!control.dispatchEvent(new InputEvent('beforeinput', typing))) return;
  control.value = text;
  control.dispatchEvent(new InputEvent('input', typing));
}
