import { isField, type Control } from './controls.js';
import { actionMeantBy } from './intention.js';
import type { Move } from './move.js';

/** A visitor's move, held back until the before frame is taken. */
export interface Visit extends Move {
  control: string;
  /** What the field held before they typed. */
  textBefore?: string;
}

interface Listeners {
  onTyping(): void;
  /** After a click, or on leaving a field that was typed in. */
  onVisit(visit: Visit): void;
}

/** Takes over a visitor's clicks and typing in the shop. Call it before any watcher listens, so that it hears first. */
export function followVisitor(page: Document, intention: HTMLInputElement, { onTyping, onVisit }: Listeners): void {
  let textBefore = '';

  function listen(type: string, hear: (control: Control, event: Event) => void): void {
    const listener = (event: Event): void => {
      if (!event.isTrusted) return;
      // A step may be under way, to which this does not belong.
      event.stopImmediatePropagation();
      const control = (event.target as Element).closest?.<Control>('button, input');
      if (control) hear(control, event);
    };
    page.defaultView!.addEventListener(type, listener, { capture: true });
  }

  /** Words about typing are not held against a click, nor the other way round. */
  function intentionFor(isTyping: boolean): string | undefined {
    const words = intention.value.trim();
    return words && (actionMeantBy(words).type === 'type') === isTyping ? words : undefined;
  }

  for (const type of ['pointerdown', 'keydown', 'beforeinput']) listen(type, () => {});
  listen('input', onTyping);
  listen('focusin', ({ value }) => (textBefore = value));
  listen('change', ({ id, value }) => {
    onVisit({ actor: 'You', control: id, text: value, textBefore, intention: intentionFor(true) });
    textBefore = value;
  });
  listen('click', (control, event) => {
    if (isField(control)) return;
    event.preventDefault();
    onVisit({ actor: 'You', control: control.id, intention: intentionFor(false) });
  });
}
