import type { Role, Target } from '../scene.js';
import { boxOf, isOnTop, ownText, shownElements, tidy, type Shown } from './visible.js';

const ROLES: [string, Role][] = [
  ['select:not([multiple])', 'select'],
  ['[type=checkbox],[role=checkbox],[role=switch]', 'checkbox'],
  ['[type=radio],[role=radio]', 'radio'],
  ['[type=range],[role=slider],.ui-slider-handle,.noUi-handle', 'slider'],
  ['[role=tab],.nav-tabs a', 'tab'],
  ['[role=option],[role^=menuitem],.dropdown-item', 'option'],
  ['button,summary,[role=button],.btn,[type=submit],[type=button],[type=reset]', 'button'],
  ['input:read-write,textarea:read-write,[contenteditable=true]', 'field'],
  ['a[href]', 'link'],
];
const OFF_LIMITS = '[type=file],[type=color],[download],[target=_blank],iframe';

function roleOf(element: HTMLElement): Role | undefined {
  const control = element instanceof HTMLLabelElement && element.control?.matches('[type=checkbox],[type=radio]');
  const subject = control ? (element.control as HTMLElement) : element;
  const role = ROLES.find(([selector]) => subject.matches(selector))?.[1];
  if (role) return role;
  const points = (candidate: Element): boolean => getComputedStyle(candidate).cursor === 'pointer';
  if (points(element)) return element.parentElement && !points(element.parentElement) ? 'button' : undefined;
  return ownText(element).length > 2 && !element.closest('a,button,label,[contenteditable]') ? 'text' : undefined;
}

function leavesTheApp(element: HTMLElement): boolean {
  if (/(log|sign).?(out|off)/i.test(`${element.getAttribute('href')} ${element.textContent.slice(0, 40)}`)) return true;
  return (
    element instanceof HTMLAnchorElement && element.protocol !== 'javascript:' && element.origin !== location.origin
  );
}

function nameOf(element: HTMLElement): Pick<Target, 'name' | 'written'> {
  const field = element as HTMLInputElement;
  const isField = element.matches('input,select,textarea,[contenteditable]');
  const host = (element.getRootNode() as Partial<ShadowRoot>).host as HTMLElement | undefined;
  const label = [...(field.labels ?? [])].find((candidate) => boxOf(candidate).width > 4);
  const onScreen = isField
    ? [
        element.matches('[type=submit],[type=button],[type=reset]') ? field.value : '',
        label && (ownText(label) || label.innerText),
        field.value ? '' : field.placeholder,
        element.matches('[type=checkbox],[type=radio]') ? element.parentElement?.innerText : '',
        element instanceof HTMLSelectElement ? element.selectedOptions[0]?.text : '',
      ]
    : [
        element.innerText,
        element.querySelector('slot') ? host?.innerText : '',
        element.role === 'checkbox' && element.parentElement?.childNodes.length === 2
          ? element.parentElement.innerText
          : '',
      ];
  const written = onScreen.map((text) => tidy(text?.trim().split('\n')[0])).find((text) => /[\p{L}\d]/u.test(text));
  // Text in a box too narrow for it is there for screen readers only.
  if (written)
    return {
      name: written.slice(0, 60),
      written: isField || element.role === 'checkbox' || boxOf(element).width > 3 * Math.min(written.length, 20),
    };
  const icon = /(?:fa|bi|icon|mdi|ti)-(?!solid|regular|fw)([a-z-]+)/.exec(element.outerHTML.slice(0, 400))?.[1];
  const hidden = [
    element.ariaLabel,
    element.title,
    field.placeholder,
    element.querySelector('img')?.alt,
    field.name,
    icon,
  ];
  return { name: tidy(hidden.find(Boolean)?.replace(/[-_]/g, ' ')).slice(0, 40), written: false };
}

function describe({ element, box }: Shown, role: Role): Target {
  const group = element.closest('tr,li,fieldset,form,section,article,dialog,.card');
  const heading = group?.querySelector<HTMLElement>('h1,h2,h3,h4,h5,legend,th,td');
  const target: Target = { role, box, ...nameOf(element), context: tidy(heading?.innerText).slice(0, 30) };
  if (element instanceof HTMLInputElement) target.input = element.type;
  if (element instanceof HTMLSelectElement) {
    target.options = [...element.options].filter((o) => !o.selected && !o.disabled && o.label).map((o) => o.label);
  }
  return target;
}

let surveyed: HTMLElement[] = [];

/** What can be aimed at now. `elementAt` gives the element of each. */
export function survey(): Target[] {
  const found = shownElements().flatMap((shown, index) => {
    const { element, box } = shown;
    if (box.width < 8 || box.height < 8 || box.width * box.height > (innerWidth * innerHeight) / 3) return [];
    const role = roleOf(element);
    // Plain text is seldom aimed at, so a sample of it is enough.
    if (role === 'text' && index % 5 > 0) return [];
    if (!role || element.matches(OFF_LIMITS) || leavesTheApp(element) || !isOnTop(shown)) return [];
    return [{ element, target: describe(shown, role) }];
  });
  surveyed = found.map(({ element }) => element);
  return found.map(({ target }) => target);
}

export const elementAt = (index: number): HTMLElement | undefined => surveyed[index];
