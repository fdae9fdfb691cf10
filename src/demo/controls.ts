// The shop's controls. Each has an id such as "add-espresso": what it does, then to what.
import { centre, distanceTo, grow } from '../core/pixels/rect.js';
import { PHRASES, type Phrase } from './shop/languages.js';

export type Control = HTMLButtonElement | HTMLInputElement;

/** `instanceof` would refuse the elements of the shop's frame. */
export const isField = (control: Element): control is HTMLInputElement => control.localName === 'input';

export function shownControls(page: Document): Control[] {
  return [...page.querySelectorAll<Control>('button, input')].filter((control) => control.offsetParent);
}

export function shownControl(page: Document, id: string): Control | undefined {
  return shownControls(page).find((control) => control.id === id);
}

/** How the agent names a control: in English, whatever the shop speaks. */
export function wordsFor(id: string): string {
  const [name, value] = id.split('-') as Phrase[];
  const { en } = PHRASES;
  if (id.startsWith('shelf')) return `the "${en[value]}" tab`;
  return value ? `"${en[name]}" for ${en[value]}` : `"${en[name]}"`;
}

function nearestTo(control: Control, fits: (other: Control) => boolean): Control | undefined {
  const box = control.getBoundingClientRect();
  const gapTo = (other: Control): number =>
    Math.round(distanceTo(centre(box), grow(other.getBoundingClientRect(), box.width / 2, box.height / 2)));
  return shownControls(control.ownerDocument)
    .filter((other) => other !== control && fits(other))
    .sort((a, b) => gapTo(b) - gapTo(a))
    .at(-1);
}

const isTwin = (a: Control, b: Control): boolean => !isField(a) && a.name === b.name && a.name !== 'shelf';

/** What a slightly misplaced action hits: the nearest control of its kind that says something else and reacts. */
export function neighbourOf(control: Control): Control | undefined {
  const reacts = (other: Control): boolean => !other.matches('[aria-current], [readonly]');
  return nearestTo(control, (other) => isField(other) === isField(control) && !isTwin(control, other) && reacts(other));
}

/** The same button of the next product. */
export function twinOf(control: Control): Control | undefined {
  return nearestTo(control, (other) => isTwin(control, other));
}
