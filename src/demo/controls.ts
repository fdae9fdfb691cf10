import type { Point } from '../core/types.js';

export type Control = HTMLButtonElement | HTMLInputElement;

export function labelOf(control: Control): string {
  return control instanceof HTMLInputElement ? control.placeholder : control.innerText.trim();
}

export function centreOf(control: Control): Point {
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The button that Enter in a field presses. */
export function submitterOf(field: Element): HTMLButtonElement | null {
  const next = field.nextElementSibling;
  return field instanceof HTMLInputElement && next instanceof HTMLButtonElement ? next : null;
}

export function visibleControls(root: Element): Control[] {
  return [...root.querySelectorAll<Control>('button, input')].filter((control) => control.offsetParent);
}

/** What a slightly misplaced action hits: the nearest control of the same kind that says something else and reacts. */
export function neighbourOf(control: Control, root: Element): Control | undefined {
  const from = centreOf(control);
  const distanceTo = (other: Control): number => Math.hypot(centreOf(other).x - from.x, centreOf(other).y - from.y);
  return visibleControls(root)
    .filter((other) => other.tagName === control.tagName && labelOf(other) !== labelOf(control))
    .filter((other) => other.ariaCurrent !== 'true')
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}
