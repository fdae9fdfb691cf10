import type { Point } from '../../../../src/core/types.js';
import { elementAt, survey } from '../../../record/page/survey.js';
import { tidy } from '../../../record/page/visible.js';
import type { Target } from '../../../record/scene.js';

/** A target, with what it takes to pick a fault and words that are true of it. */
export interface Control extends Target {
  index: number;
  /** Where a link leads. Empty for one that only runs a script. */
  href: string;
  submitsForm: boolean;
  /** Ticked, current or open already. */
  isOn: boolean;
  /** The words that set its row apart, if other rows have the same control. */
  row: string;
}

const ROW = 'tr,[role=row],li,article,.card,.item,[class*=-item],.row>*';
const ON =
  ':checked,.active,.selected,[aria-current],[aria-selected=true],[aria-checked=true],[aria-expanded=true],[open]>summary';
/** Signing out, and changing the language, which the oracle has to know. */
const OFF_LIMITS = /(log|sign).?(out|off)|\/exit\b|\/lang\/|setlang|[?&]lang=|name="language"/i;

const controlOf = (element: HTMLElement): HTMLElement =>
  (element instanceof HTMLLabelElement && element.control) || element;

function isUsable(element: HTMLElement, { input, role }: Target): boolean {
  const tag = (element.cloneNode() as HTMLElement).outerHTML;
  if (OFF_LIMITS.test(`${tag} ${element.closest('form')?.getAttribute('action')}`)) return false;
  if (role === 'text' && element.querySelector('a,button,input,select')) return false;
  // What is typed into these is not what they then hold.
  return !/date|time|month|week/.test(input ?? '');
}

function rowOf(element: HTMLElement, name: string): string {
  for (let row = element.closest<HTMLElement>(ROW); row; row = row.parentElement?.closest<HTMLElement>(ROW) ?? null) {
    const others = [...(row.parentElement?.children ?? [])].filter((other) => other !== row);
    const isOwn = (line: string): boolean => others.every((other) => !tidy(other.textContent).includes(line));
    const lines = row.innerText.split(/[\n\t]/).map(tidy);
    const line = lines.find((text) => /\p{L}{3}/u.test(text) && text.length < 50 && text !== name && isOwn(text));
    if (line && others.length > 0) return line;
  }
  return '';
}

export function controls(): Control[] {
  const targets = survey();
  return targets.flatMap((target, index) => {
    const element = elementAt(index);
    if (!element || !isUsable(element, target)) return [];
    const { role, name } = target;
    const link = element.closest('a');
    const isRepeated = role !== 'text' && targets.some((t) => t !== target && t.role === role && t.name === name);
    return {
      ...target,
      index,
      href: link && !/^(#|javascript:|$)/.test(link.getAttribute('href') ?? '') ? link.href : '',
      submitsForm: element.matches('form :is([type=submit],button:not([type]))'),
      isOn: controlOf(element).matches(ON) || element.matches('li:is(.active,.selected)>*'),
      row: isRepeated ? rowOf(element, name) : '',
    };
  });
}

let chosen: HTMLElement | undefined;

/** Remembers the element that the step acts on: a surveyed one, or else the one in focus. */
export function choose(index: number): void {
  chosen = elementAt(index) ?? (document.activeElement as HTMLElement);
}

/** A point in an element's box can lie on another element, as beside a link that wraps. */
export function reaches({ x, y }: Point): boolean {
  const root = chosen?.getRootNode() as Partial<Document> | undefined;
  const top = root?.elementFromPoint?.(x, y);
  const inner = top?.closest('a[href],button');
  return !!top && !!chosen?.contains(top) && (!inner || inner.contains(chosen));
}

export const subject = (): HTMLElement | undefined => chosen;

/** What the chosen element holds, if it is a field, a select or a switch that is still in the page. */
export function subjectValue(): string | undefined {
  if (!chosen?.isConnected) return undefined;
  const control = controlOf(chosen);
  if (control instanceof HTMLSelectElement) return control.selectedOptions[0]?.label;
  if (control.matches('input:is([type=checkbox],[type=radio])')) return String(control.matches(':checked'));
  if (control.matches('input,textarea')) return (control as HTMLInputElement).value;
  return control.isContentEditable ? control.innerText : (control.ariaChecked ?? undefined);
}
