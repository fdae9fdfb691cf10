import type { PageLine, Setting } from '../../core/live/signals.js';
import { likesOf } from './controls.js';
import { boxOf, isInView, lineage, styleOf } from './tree.js';

const ROLES: [string, PageLine['role']][] = [
  [
    'a[href], button, label[for], option, summary, [role=button], [role=tab], [role^=menuitem], [role=option]',
    'control',
  ],
  ['[role=alert], [role=status], [role=alertdialog], [aria-live=assertive], [aria-live=polite], output', 'alert'],
  ['h1, h2, h3, h4, legend, [role=heading]', 'heading'],
];
/** A message's colour sits on it or on a close wrapper; that of a whole panel says nothing about it. */
const TALLEST_WRAPPER = 200;

function colourOf(css: string, leastLead: number): Setting['colour'] | undefined {
  const [red = 0, green = 0, blue = 0, alpha = 1] = css.startsWith('rgb') ? css.match(/[\d.]+/g)!.map(Number) : [];
  if (alpha === 0) return undefined;
  if (red - Math.max(green, blue) > leastLead && green - blue < (red - green) * 0.6) return 'red';
  return green - red > leastLead * 0.7 && green > blue ? 'green' : undefined;
}

/** How the text of an element is set, and where it lies. */
export function settingOf(element: Element): Setting & Pick<PageLine, 'role' | 'box'> {
  const ancestors = lineage(element);
  const wrappers = ancestors.slice(0, 4).filter((node, up) => up === 0 || boxOf(node).height <= TALLEST_WRAPPER);
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  const box = range.getClientRects().length > 0 ? boxOf(range) : boxOf(element);
  const { color, fontSize } = styleOf(element);
  const paper = wrappers.map((wrapper) => colourOf(styleOf(wrapper).backgroundColor, 12)).find(Boolean);
  const isRow = (node: Element): boolean => likesOf(node).length >= (node.matches('tr, li') ? 2 : 3);
  return {
    role: ROLES.find(([selector]) => wrappers.some((wrapper) => wrapper.matches(selector)))?.[1] ?? 'text',
    box,
    size: parseFloat(fontSize) || 0,
    colour: colourOf(color, 60) ?? paper ?? 'plain',
    isFloating: ancestors.some((node) => node.matches('dialog, [role=dialog]') || styleOf(node).position === 'fixed'),
    isListed: !!element.closest('pre, code, [role=log]') || wrappers.some(isRow),
    isOnScreen: isInView(box) && box.width > 1 && box.height > 1,
  };
}
